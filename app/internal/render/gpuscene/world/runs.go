package world

import (
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/shadowatlas"
)

// These bits, in an instance's material number, give swarms, solids and coarse meshes runs of their own.
const (
	swarmBit  = 1 << 31
	solidBit  = 1 << 30
	coarseBit = 1 << 29
)

// InSwarm reports whether a run draws swarms.
func InSwarm(run instancing.Run) bool { return run.Material&swarmBit != 0 }

// Solid reports whether a run draws rigid, closed meshes that face outwards.
func Solid(run instancing.Run) bool { return run.Material&solidBit != 0 }

// Coarse reports whether a run draws meshes whose smooth normals stray far from their triangles'.
func Coarse(run instancing.Run) bool { return run.Material&coarseBit != 0 }

// MaterialOf returns the material of a run.
func MaterialOf(run instancing.Run) material.ID {
	return material.ID(run.Material &^ (swarmBit | solidBit | coarseBit))
}

// materialNumber is that of a placed piece's instances.
func (p *piece) materialNumber() uint32 { return p.numberWith(p.drawn) }

func (p *part) numberWith(drawn *mesh) uint32 {
	number := uint32(p.material)
	if drawn.solid {
		number |= solidBit
	}
	if drawn.coarse {
		number |= coarseBit
	}
	return number
}

// runKey is what the instances of a run have in common.
type runKey struct{ pipeline, material uint32 }

// runCounts has the number of pieces of some kind in each run.
type runCounts map[runKey]int

// add counts a piece in or out of the runs that draw it.
func (r runCounts) add(p *piece, by int) {
	count := func(key runKey) {
		if r[key] += by; r[key] == 0 {
			delete(r, key)
		}
	}
	count(runKey{uint32(p.variant), p.materialNumber()})
	for _, rider := range p.riders {
		count(runKey{uint32(rider.variant), rider.numberWith(rider.mesh)})
	}
}

// MayMove reports whether a run draws anything that has ever moved or deformed, and so needs motion vectors of its own.
func (w *World) MayMove(run instancing.Run) bool {
	return InSwarm(run) || material.Variant(run.Pipeline).Displaced() || w.moving[runKey{run.Pipeline, run.Material}] > 0
}

// Tinted reports whether a run draws anything that has been given data.
func (w *World) Tinted(run instancing.Run) bool {
	return w.tinted[runKey{run.Pipeline, run.Material}] > 0
}

// noteData counts a piece among the tinted once its object has data.
func (w *World) noteData(p *piece) {
	if !p.tinted && !p.rides && len(p.object.data) > 0 {
		p.tinted = true
		w.tinted.add(p, 1)
	}
}

// cast is one kind of caster among the instances of a pipeline and a material number.
type cast struct {
	pipeline, material uint32
	kind               shadowatlas.Casters
}

// recast moves a piece from one cast to another. The zero cast is none.
func (c *casters) recast(p *piece, to cast) {
	if p.cast != (cast{}) {
		if c.casts[p.cast]--; c.casts[p.cast] == 0 {
			delete(c.casts, p.cast)
		}
	}
	if p.casts && to != (cast{}) {
		if c.casts == nil {
			c.casts = map[cast]int{}
		}
		c.casts[to]++
		p.cast = to
	} else {
		p.cast = cast{}
	}
}

// CastersIn returns the kinds of caster that a run may hold.
func (w *World) CastersIn(run instancing.Run) (kinds shadowatlas.Casters) {
	for _, kind := range [...]shadowatlas.Casters{shadowatlas.Stills, shadowatlas.Movers} {
		if w.casters.casts[cast{run.Pipeline, run.Material, kind}] > 0 {
			kinds |= kind
		}
	}
	return kinds
}
