package place

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
)

// grids shares some probes among the sites, their surroundings and the whole scene.
func grids(sites []site, spots []spot, scene extent, probes int) (grids []sh.Grid) {
	weights, sum, need := make([]float64, len(sites)), 0.0, openNeed
	for i, s := range sites {
		weights[i] = s.need() * math.Sqrt(float64(len(s.spots)))
		sum, need = sum+weights[i], max(need, s.need())
	}
	if probes < siteProbes {
		need = 1 // no site was looked for, so the scene may well have an interior
	}
	total := max(int(need*float64(probes)), min(probes, siteProbes*len(sites)), fewestProbes)
	if len(sites) == 1 && sites[0].fills(spots, scene) {
		return sites[0].grids(union(spots, sites[0].triangle).with(sites[0].extent), total)
	}
	for i, s := range sites {
		share := siteProbes/2 + int(weights[i]/sum*float64(total-total/16-len(sites)*siteProbes/2))
		// A building shades and lights the ground for about twice its height.
		apron := s.grown(everyWay(2 * s.size().Y())).clipped(union(spots, s.triangle))
		if apron.longest() > 1.25*s.longest() && apron.longest() < scene.longest()/2 {
			grids = append(grids, s.grid(apron, share/8))
		}
		grids = append(grids, s.grids(s.extent, share-share/8)...)
	}
	if len(sites) > 0 {
		total /= 16
	}
	return append(grids, worldFrame.grid(scene, total))
}

// fills reports whether the scene has little else, even among the triangles that were not sampled.
func (s site) fills(spots []spot, scene extent) bool {
	all := union(spots, s.triangle)
	return all.bulk() <= 1.5*s.bulk() && worldExtent(s.box(all.grown(everyWay(all.longest()/64)))).holds(scene)
}

// grids covers an extent, and more finely the site's heart.
func (s site) grids(e extent, probes int) []sh.Grid {
	if heart, small := s.heart(); small {
		return []sh.Grid{s.grid(heart, probes-probes/4), s.grid(e, probes/4)}
	}
	return []sh.Grid{s.grid(e, probes)}
}

// grid fills an extent, and a margin that puts probes in front of its outer faces.
func (f frame) grid(e extent, probes int) sh.Grid {
	spaced := func(spacing float32) sh.Grid {
		g := sh.Grid{Box: f.box(e.grown(everyWay(spacing * margin)))}
		for axis, side := range g.Size {
			g.Counts[axis] = 1 + int(mgl32.Clamp(float32(math.Ceil(float64(side/spacing))), 1, sh.MaxProbes))
		}
		return g
	}
	fine, coarse := float32(0), 4*e.longest()
	for range 24 {
		if middle := (fine + coarse) / 2; spaced(middle).Probes() <= probes {
			coarse = middle
		} else {
			fine = middle
		}
	}
	return spaced(coarse)
}
