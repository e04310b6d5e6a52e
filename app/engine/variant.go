package engine

import (
	"fmt"

	"github.com/sconce3d/sconce/app/asset"
)

// variant returns a ready model with the materials of a variant, and uploads those the first time.
func (u *uploads) variant(m *Model, name string) (*asset.Model, error) {
	if model := m.variants[name]; model != nil {
		return model, nil
	}
	model, err := m.Asset().WithVariant(name)
	if err == nil {
		err = u.world.Hold(model)
	}
	if err != nil {
		if m.name != "" {
			err = fmt.Errorf("%s: %w", m.name, err)
		}
		return nil, err
	}
	if m.variants == nil {
		m.variants = map[string]*asset.Model{}
	}
	m.variants[name] = model
	u.rehearsal.AddModel(model)
	return model, nil
}
