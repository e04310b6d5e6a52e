package engine

import (
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/decalfx"
)

// EffectParams gives one effect of a material other parameters for one tick, wherever that material shows.
// Nothing is compiled, and shadows follow.
type EffectParams struct {
	Material *asset.Material
	// Effect is an index into the material's Effects.
	Effect int
	// Params take the place of that effect's own.
	Params decalfx.Params
}

// EffectParams changes a material's effect. Of two calls for one effect, the later wins.
func (t *Tick) EffectParams(p EffectParams) {
	var err error
	switch m := p.Material; {
	case m == nil:
		err = errors.New("there is no material")
	case p.Effect < 0 || p.Effect >= len(m.Effects) || m.Effects[p.Effect].Effect == nil:
		err = fmt.Errorf("material %q has no effect %d", m.Name, p.Effect)
	default:
		err = m.Effects[p.Effect].Effect.Validate(p.Params)
	}
	if err != nil {
		t.fail(fmt.Errorf("an effect's parameters: %w", err))
		return
	}
	t.frame.effectParams = append(t.frame.effectParams, command.EffectParams(p))
}
