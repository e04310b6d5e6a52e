// Package place chooses where a scene's probes go, from a few thousand points on its surfaces.
//
// The points are spread evenly over sizes of triangle, not over area, so that a huge ground cannot
// crowd out a house. Each casts a few rays, to learn how sheltered it is. Those on open ground are
// set aside, and the rest are cut into sites at wide gaps. A site gets a fine grid and a coarser one
// for the ground around it, and the whole scene the coarsest.
package place

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
)

// Scene is all that placement knows of a scene.
type Scene struct {
	Min, Max mgl32.Vec3
	// Triangles are from [Sample].
	Triangles []Triangle
	Cast      func(origin, direction mgl32.Vec3) (Hit, bool)
}

// Hit is the first surface that a ray meets.
type Hit struct {
	Distance float32
	// Normal faces the ray.
	Normal mgl32.Vec3
	// Back says that this is a triangle's back, and Solid that it is also one-sided.
	Back, Solid bool
}

// Layout returns grids of at most some probes, and reflection probes.
func Layout(s Scene, probes int) sh.Layout {
	if len(s.Triangles) == 0 {
		return sh.Layout{}
	}
	probes = min(probes, sh.MaxProbes)
	spots, bounds := s.survey(), extent{s.Min, s.Max}
	sites := findSites(spots, bounds, min(maxSites, probes/siteProbes))
	// Geometry near the ends of float32 gives boxes past them.
	usable := those(grids(sites, spots, bounds, probes), func(g sh.Grid) bool { return g.Validate() == nil })
	return sh.Layout{Grids: usable, Reflections: s.reflections(spots)}
}
