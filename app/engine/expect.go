package engine

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
)

// Expected lists what ticks will show later, so that its shaders are compiled while the game loads. Models, with
// their lights, and particle systems need no listing. One of each kind is enough, and ids and places do not matter.
type Expected struct {
	Lights      []asset.Light
	Projectors  []Projector
	PostEffects []PostEffect
	// Views are expected besides those that ticks have now.
	Views []View
	// Fog says that fog, or a fog volume, may come and go.
	Fog bool
	// Settings, if not nil, are those that it will be shown with. Default: those that ticks have now.
	Settings *Settings
}

// Expect compiles what it takes to show some things, and counts that in [Engine.Progress]. The shaders are kept
// until forget is called. The engine does not keep the slices or the settings.
func (e *Engine) Expect(expected Expected) (forget func()) {
	x := &expected
	x.Lights, x.Projectors = slices.Clone(x.Lights), slices.Clone(x.Projectors)
	x.PostEffects, x.Views = slices.Clone(x.PostEffects), slices.Clone(x.Views)
	if x.Settings != nil {
		x.Settings = new(*x.Settings)
	}
	e.request(func(p *presenter) error {
		p.expected = append(p.expected, x)
		return nil
	})
	return func() {
		e.requests.put(func(p *presenter) error {
			p.expected = slices.DeleteFunc(p.expected, func(other *Expected) bool { return other == x })
			return nil
		})
	}
}
