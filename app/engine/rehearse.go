package engine

import (
	"time"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/rehearsal"
)

// rehearse compiles for what has loaded, a step at a time for as long as more says, and reports the progress.
// It waits for the models on their way, each of which could change what the others need.
func (p *presenter) rehearse(latest *frame, more func() bool) error {
	defer p.reportProgress()
	for p.rehearses && latest != nil && !p.uploads.loading() && p.rehearsal.Progress() < 1 {
		err := p.rehearsal.Step(func() rehearsal.Setting { return p.setting(latest) })
		if gpuFailure(err) != nil {
			return err
		} else if err != nil {
			p.engine.config.Warn(err.Error()) // a frame that shows the thing will fail in the same way
		}
		if !more() {
			break
		}
	}
	return nil
}

// within returns a function that is true for a while.
func within(budget time.Duration) func() bool {
	deadline := time.Now().Add(budget)
	return func() bool { return time.Now().Before(deadline) }
}

func (p *presenter) reportProgress() {
	compiled := float32(1)
	if p.rehearses {
		compiled = p.rehearsal.Progress()
	}
	p.engine.progress.report(p.uploads.arrived, compiled)
}

// setting joins what a tick has with what the game expects.
func (p *presenter) setting(latest *frame) (s rehearsal.Setting) {
	for _, v := range latest.views {
		s.Views = append(s.Views, v.what.switches())
	}
	for _, l := range latest.lights {
		s.Lights = append(s.Lights, l.what)
	}
	for _, projector := range latest.projectors {
		s.Projectors = append(s.Projectors, projector.what)
	}
	for _, post := range latest.posts {
		s.PostEffects = append(s.PostEffects, post.command())
	}
	mayFog := len(latest.fogVolumes) > 0
	for _, x := range p.expected {
		x.addTo(&s)
		mayFog = mayFog || x.Fog
	}
	// A loading screen's own settings matter only to what is expected with them.
	for _, x := range p.expected {
		if x.Settings != nil {
			s.Modes = appendModes(s.Modes, x.Settings, mayFog)
		}
	}
	if len(s.Modes) == 0 || len(latest.views) > 0 {
		s.Modes = appendModes(s.Modes, &latest.settings, mayFog)
	}
	return s
}

func appendModes(modes []rehearsal.Mode, s *Settings, mayFog bool) []rehearsal.Mode {
	mode := rehearsal.Mode{GI: command.GI(s.GI), Baked: s.Baked, Disable: command.Feature(s.Disable), Raster: command.Raster(s.Raster)}
	if mode.Physical = s.Sky != nil && s.Sky.Atmosphere != nil; mode.Physical {
		mode.Hazy = s.Sky.Atmosphere.Haze > 0
	}
	if s.Fog.Density <= 0 || mayFog {
		modes = append(modes, mode)
	}
	if mode.Foggy = true; s.Fog.Density > 0 || mayFog {
		modes = append(modes, mode)
	}
	return modes
}

// switches returns all of a view that chooses pipelines.
func (v *viewed) switches() command.View {
	view := command.View{Skip: command.Pass(v.skip), Debug: command.Debug(v.debug), AA: command.AA(v.aa), Scale: v.scale, Look: v.look}
	if v.fixed {
		view.Exposure = new(v.exposure)
	}
	return view
}

func (e *PostEffect) command() command.PostEffect {
	return command.PostEffect{Listener: e.Listener, AfterToneMapping: e.AfterToneMapping}
}
