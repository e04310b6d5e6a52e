package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/rehearsal"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
)

// Expected lists what ticks will show later, so that its shaders are compiled while the game loads. Models, with
// their lights, and particle systems need no listing. One of each kind is enough, and ids and places do not matter.
type Expected struct {
	Lights      []asset.Light
	Projectors  []Projector
	PostEffects []PostEffect
	// Views are the views to expect in addition to the current ones.
	Views []View
	// Fog means that fog or a fog volume may be turned on and off.
	Fog bool
	// Outline says that things will be outlined, in one colour at a time.
	Outline bool
	// Settings, if not nil, are the settings to compile for. Default: the current ones.
	Settings *Settings
}

// Expect compiles the shaders for what expected lists, and includes that work in [Engine.Progress]. Until forget is
// called, assets that load later are compiled for it too. An invalid item ends the run, as it would in a tick. The
// engine does not keep the slices or the settings.
func (e *Engine) Expect(expected Expected) (forget func()) {
	x := &expected
	x.Lights, x.Projectors = slices.Clone(x.Lights), slices.Clone(x.Projectors)
	x.PostEffects, x.Views = slices.Clone(x.PostEffects), slices.Clone(x.Views)
	if x.Settings != nil {
		x.Settings = new(*x.Settings)
	}
	var fault error
	if x.Outline {
		outline := decalfx.Listener{Layer: decalfx.LayerCount - 1}
		outline.Effect, fault = effects.Get("outline")
		x.PostEffects = append(x.PostEffects, PostEffect{Listener: outline, AfterToneMapping: true})
	}
	fault = cmp.Or(fault, x.check())
	e.request(func(p *presenter) error {
		if fault != nil {
			return fmt.Errorf("what the game expects: %w", fault)
		}
		p.expected = append(p.expected, x)
		p.rehearsal.Replan()
		return nil
	})
	return func() {
		e.requests.put(func(p *presenter) error {
			p.expected = slices.DeleteFunc(p.expected, func(other *Expected) bool { return other == x })
			return nil
		})
	}
}

func (x *Expected) check() error {
	for i, p := range x.Projectors {
		if source := &p.Source; source.Effect != nil {
			if err := material.CheckEffect(&decalfx.Listener{Effect: source.Effect, Params: source.Params}, decalfx.SourceHook, "source"); err != nil {
				return fmt.Errorf("projector %d: %w", i, err)
			}
		}
	}
	for i := range x.PostEffects {
		if err := material.CheckEffect(&x.PostEffects[i].Listener, decalfx.PostHook, "post"); err != nil {
			return fmt.Errorf("post effect %d: %w", i, err)
		}
	}
	for i := range x.Views {
		if err := x.Views[i].Look.check(); err != nil {
			return fmt.Errorf("the look of view %d: %w", i, err)
		}
	}
	return nil
}

func (x *Expected) addTo(s *rehearsal.Setting) {
	s.Lights = append(s.Lights, x.Lights...)
	for _, p := range x.Projectors {
		if p.Layers == 0 && p.Paint == (decalfx.Paint{}) {
			p.Layers = 1
		}
		s.Projectors = append(s.Projectors, p.Projector)
	}
	for i := range x.PostEffects {
		s.PostEffects = append(s.PostEffects, x.PostEffects[i].command())
	}
	for _, v := range x.Views {
		what := viewed{skip: v.Skip, debug: v.Debug, aa: v.AA, scale: v.Scale, look: v.Look.resolved(), fixed: v.Exposure != nil}
		s.Views = append(s.Views, what.switches())
	}
}
