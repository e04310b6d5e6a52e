package shgpu

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/cascade"
	"github.com/sconce3d/sconce/sh/internal/lattice"
	"github.com/sconce3d/sconce/sh/trace"
)

// SetCascaded is like [Probes.SetGrids], but also enables cascades: grids that follow the cameras given to
// [Probes.Follow], wherever the fixed grids are too coarse or absent. They need a [Traced] source. There are up to
// [sh.MaxCascades] of 1,440 probes each, as many as fit in [sh.MaxProbes] beside the fixed grids.
func (p *Probes) SetCascaded(grids []sh.Grid) error {
	if p.released {
		return gpu.ErrReleased
	}
	return p.store(&sh.Baked{Layout: sh.Layout{Grids: grids}}, sh.MaxCascades)
}

// Follow sets the cameras that cascades follow from the next update on. One or two cameras get four cascades each, and
// three or four get two each. Cameras after the fourth get none.
func (p *Probes) Follow(eyes ...sh.Eye) { p.eyes = append(p.eyes[:0], eyes...) }

// shownGrid is a fixed grid or a cascade, as shaders see it.
type shownGrid struct {
	grid    sh.Grid
	uniform lattice.Grid
	cascade *cascade.Cascade // or nil
}

// rank orders the grids: first the cascades that move with a vehicle, which no still grid can light, and then from
// fine to coarse.
func (g shownGrid) rank() float32 {
	if g.cascade != nil && g.cascade.Riding {
		return -1 / cellVolume(g.grid)
	}
	return cellVolume(g.grid)
}

func cellVolume(g sh.Grid) float32 {
	s := g.Spacing()
	return s[0] * s[1] * s[2]
}

// followEyes moves the cascades, and adds to news what must be relit because of that.
func (p *Probes) followEyes(scene *trace.Snapshot, news *sourceNews) {
	s := &p.stored
	news.changed = s.pool.Follow(p.eyes, scene, s.fixed) || news.changed
	for i := range s.pool.Cascades {
		// Still geometry passes through a cascade that moves with a vehicle, so all of it counts as reshaped.
		if c := &s.pool.Cascades[i]; c.Live && c.Riding && len(news.reshaped) > 0 {
			cube := aabb.Box{Min: mgl32.Vec3{-1, -1, -1}, Max: mgl32.Vec3{1, 1, 1}}
			news.reshaped = append(news.reshaped, cube.Transformed(c.Grid().WorldFromCube()))
		}
	}
}

// arrange lists the grids in the order in which they give light, and returns them as the shaders' uniform.
func (s *storedProbes) arrange(swept bool) (uniform lattice.Grids) {
	s.shown, s.grids = s.shown[:0], s.grids[:0]
	first := 0
	for _, grid := range s.fixed {
		g := shownGrid{grid: grid, uniform: gridUniform(grid, first)}
		if !swept && len(s.pool.Cascades) > 0 {
			g.uniform.Strength = 0 // the host may already be reading cascades
		}
		s.shown, first = append(s.shown, g), first+grid.Probes()
	}
	for i := range s.pool.Cascades {
		if c := &s.pool.Cascades[i]; c.Live {
			s.shown = append(s.shown, shownCascade(c, first+i*cascade.Probes))
		}
	}
	slices.SortStableFunc(s.shown, func(a, b shownGrid) int { return cmp.Compare(a.rank(), b.rank()) })
	for i, g := range s.shown {
		uniform.List[i], s.grids = g.uniform, append(s.grids, g.grid)
	}
	uniform.Count = uint32(len(s.shown))
	return uniform
}

func shownCascade(c *cascade.Cascade, first int) shownGrid {
	grid := c.Grid()
	u := gridUniform(grid, first)
	u.Low, u.High, u.Strength, u.Follows = c.Focus.Sub(cascade.Solid()), c.Focus.Add(cascade.Solid()), c.Strength(), 1
	for axis := range 3 {
		u.Shift[axis], u.Scrolled[axis] = uint32(c.Shift[axis]), int32(c.Scrolled[axis])
	}
	return shownGrid{grid, u, c}
}

// show sends the grids to the GPU, if they have changed.
func (p *Probes) show() error {
	s := &p.stored
	uniform := s.arrange(p.relighting.swept)
	if uniform == s.sent {
		return nil
	}
	s.sent = uniform
	used := gpu.Bytes(&s.sent)[:unsafe.Offsetof(uniform.List)+uintptr(uniform.Count)*unsafe.Sizeof(uniform.List[0])]
	p.uploaded += uint64(len(used))
	return p.relighting.queue.TryWriteBuffer(s.uniform, 0, used)
}

// cascading reports whether any cascade is in use.
func (s *storedProbes) cascading() bool { return len(s.shown) > len(s.fixed) }

// scrolled reports whether cells came into any cascade in this update.
func (s *storedProbes) scrolled() bool {
	return slices.ContainsFunc(s.shown, func(g shownGrid) bool { return g.uniform.Scrolled != [3]int32{} })
}

// cascadeOf returns the cascade that stores a probe, and the probe's number in it.
func (s *storedProbes) cascadeOf(probe int) (*cascade.Cascade, int) {
	probe -= s.fixedCount
	return &s.pool.Cascades[probe/cascade.Probes], probe % cascade.Probes
}
