package engine

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/query"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// Ray is the path of a [Tick.Raycast] or a [Tick.SphereCast].
type Ray struct {
	Origin mgl32.Vec3
	// Direction may have any length. With none, nothing is hit.
	Direction mgl32.Vec3
	// Distance is how far it goes, in metres. Default: no limit.
	Distance float32
	// Layers defaults to all.
	Layers Layers
	// Ignore, if not 0, is a draw to pass through, with all that it carries.
	Ignore ID
	// BackFaces lets a Raycast meet the unseen backs of one-sided surfaces.
	BackFaces bool
}

// At returns the point at a distance along the ray.
func (r Ray) At(distance float32) mgl32.Vec3 {
	return r.Origin.Add(r.Direction.Normalize().Mul(distance))
}

// Sphere is the place of a [Tick.Overlap]. Layers and Ignore are as in [Ray].
type Sphere struct {
	Centre mgl32.Vec3
	Radius float32
	Layers Layers
	Ignore ID
}

// Hit is where a query has met a surface. The zero value is no hit.
type Hit struct {
	// Placement is the still thing that was hit. If it is nil, Draw is the id of the draw.
	Placement *Placement
	Draw      ID
	Model     *Model
	// Copy is an index into the thing's Copies, Node into its model's Nodes, and NodeCopy into that node's Copies.
	Copy, Node, NodeCopy int
	// Joint is the node that pulls hardest on the triangle that was hit, such as a head. Without a skin it is Node.
	Joint    int
	Material *asset.Material
	// Point is on the surface. Normal, of unit length, is the triangle's on the side of the ray, or points from
	// there to the sphere's centre.
	Point, Normal mgl32.Vec3
	// Distance is how far a ray or a swept sphere's centre has gone, or for an overlap that from the centre to Point.
	Distance float32

	key    command.ID // tells apart draws that have no id
	layers Layers     // of the node
}

// Raycast returns the first surface that a ray meets. It passes through cut-out texels.
//
// Like all queries it meets every placement whose model is ready, and each draw as it was last made: in this
// tick, or else in the one before. So a game may ask first and draw afterwards.
func (t *Tick) Raycast(ray Ray) (Hit, bool) { return t.SphereCast(ray, 0) }

// SphereCast moves a sphere along a ray, and returns the first surface that it touches, on either side and cut out
// or not. One that it touches at the start stops it, at a Distance of 0, only if it heads further in.
// With no radius it is a [Tick.Raycast].
func (t *Tick) SphereCast(ray Ray, radius float32) (Hit, bool) {
	s := t.surfaces()
	hit, ok := s.scene.Cast(query.Query{
		Origin: ray.Origin, Radius: radius, Direction: ray.Direction, Distance: cmp.Or(ray.Distance, math.MaxFloat32),
		Layers: cmp.Or(ray.Layers, AllLayers), Ignore: uint64(ray.Ignore), BackFaces: ray.BackFaces,
	})
	if !ok {
		return Hit{}, false
	}
	return s.hit(&hit), true
}

// Overlap appends to hits the nearest point of each node whose surface a sphere touches, nearest first.
func (t *Tick) Overlap(sphere Sphere, hits []Hit) []Hit {
	s := t.surfaces()
	found := s.scene.Overlap(query.Query{Origin: sphere.Centre, Radius: sphere.Radius, Layers: cmp.Or(sphere.Layers, AllLayers), Ignore: uint64(sphere.Ignore)})
	for i := range found {
		hits = append(hits, s.hit(&found[i]))
	}
	return hits
}

func (s *surfaces) hit(h *query.Hit) Hit {
	owner := s.owners.Items[h.Thing.Tag]
	return Hit{
		Placement: owner.placement, Draw: ID(h.Thing.ID), Model: owner.model, key: owner.key, layers: h.Layers, Copy: h.Copy, Node: h.Node, NodeCopy: h.NodeCopy,
		Joint: h.Joint, Material: h.Material, Point: h.Point, Normal: h.Normal, Distance: float32(h.Distance),
	}
}
