package material

import (
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

// CheckEffects reports the first of a material's effects that cannot apply. It compiles nothing.
func CheckEffects(m *asset.Material) error {
	for i := range m.Effects {
		if err := CheckEffect(&m.Effects[i], decalfx.VertexHook|decalfx.SurfaceHook, "vertex or surface"); err != nil {
			return fmt.Errorf("effect %d: %w", i, err)
		}
	}
	return nil
}

// CheckEffect reports why a listener cannot run where one of some hooks is needed, which are called name.
func CheckEffect(l *decalfx.Listener, hooks decalfx.Trait, name string) error {
	switch {
	case l.Effect == nil:
		return errors.New("it has no effect")
	case !l.Effect.Has(hooks):
		return fmt.Errorf("%s has no %s hook", l.Effect.Name(), name)
	case l.Layer < 0 || l.Layer >= decalfx.LayerCount:
		return fmt.Errorf("its layer is %d, not from 0 to %d", l.Layer, decalfx.LayerCount-1)
	}
	return l.Effect.Validate(l.Params)
}
