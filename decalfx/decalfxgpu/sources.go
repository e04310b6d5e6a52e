package decalfxgpu

import (
	"slices"

	"github.com/sconce3d/sconce/decalfx"
)

// KeepSources adds source hooks to [Decals.Shader] before any projector uses them, to avoid recompiling when one does.
// Call it before each Set. An effect that cannot be a source is skipped, and Set reports why if a projector uses it.
func (d *Decals) KeepSources(effects []*decalfx.Effect) {
	before := d.programs.generation
	for i := 0; d.scope != nil && i < len(effects); i++ {
		_ = d.programs.addSource(effects[i])
	}
	d.stale = d.stale || d.programs.generation != before
}

// Sources returns the effects whose source hooks [Decals.Shader] has, in order.
func (d *Decals) Sources() []*decalfx.Effect { return slices.Clone(d.programs.sources) }
