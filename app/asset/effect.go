package asset

import (
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/decalfx"
)

// CheckLayer reports a layer's number that is out of range.
func CheckLayer(layer int) error {
	if layer < 0 || layer >= decalfx.LayerCount {
		return fmt.Errorf("its layer is %d, not from 0 to %d", layer, decalfx.LayerCount-1)
	}
	return nil
}

// ValidateEffects reports the first of the material's effects that cannot apply. It compiles nothing.
func (m *Material) ValidateEffects() error {
	for i := range m.Effects {
		if err := validateEffect(&m.Effects[i]); err != nil {
			return fmt.Errorf("effect %d: %w", i, err)
		}
	}
	return nil
}

func validateEffect(l *decalfx.Listener) error {
	if l.Effect == nil {
		return errors.New("its Effect is nil")
	}
	if !l.Effect.Has(decalfx.VertexHook | decalfx.SurfaceHook) {
		return fmt.Errorf("%s has neither a vertex nor a surface hook", l.Effect.Name())
	}
	if err := CheckLayer(l.Layer); err != nil {
		return err
	}
	return l.Effect.Validate(l.Params)
}
