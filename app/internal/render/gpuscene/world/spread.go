package world

import (
	"sync"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// spread bounds some copies, in their model.
type spread struct {
	origins asset.Box
	scale   float32
	regular bool // each is finite, and only turns, moves and scales without mirroring
}

// spreadOf uses all cores. Each also fills its part of kept, unless that is nil, while the copies are in its cache.
func spreadOf(copies, kept []asset.Transform) spread {
	var joining sync.Mutex
	whole := spread{origins: aabb.Empty(), regular: true}
	parallel.Ranges(len(copies), func(first, end int) {
		if kept != nil {
			copy(kept[first:], copies[first:end])
		}
		part := spread{origins: aabb.Empty()}
		part.regular = part.include(copies[first:end])
		joining.Lock()
		defer joining.Unlock()
		whole = spread{whole.origins.Union(part.origins), max(whole.scale, part.scale), whole.regular && part.regular}
	})
	return whole
}

// include stops at a copy that is not regular, and returns false. Nearly all of a crowd pass one test, and change nothing.
func (s *spread) include(copies []asset.Transform) bool {
	low, high := &s.origins.Min, &s.origins.Max
	for i := range copies {
		q, p, scale := &copies[i].Rotation, &copies[i].Position, &copies[i].Scale
		x, y, z := scale[0], scale[1], scale[2]
		turn := q.W*q.W + q.V[0]*q.V[0] + q.V[1]*q.V[1] + q.V[2]*q.V[2]
		if turn == 0 && x == 0 && y == 0 && z == 0 { // as in WithDefaults
			x, y, z = 1, 1, 1
		}
		if !(x > 0 && y > 0 && z > 0 && (turn == 0 || turn > 1-turnSlack && turn < 1+turnSlack)) {
			return false
		}
		if x <= s.scale && y <= s.scale && z <= s.scale &&
			p[0] >= low[0] && p[1] >= low[1] && p[2] >= low[2] && p[0] <= high[0] && p[1] <= high[1] && p[2] <= high[2] {
			continue
		}
		if !precise.Finite(p[0], p[1], p[2], x, y, z) {
			return false
		}
		s.origins.Grow(&asset.Box{Min: *p, Max: *p})
		s.scale = max(s.scale, x, y, z)
	}
	return true
}

// A rotation's squared length may be this far from 1. It then stretches by at most twice that.
const turnSlack = 1e-3
