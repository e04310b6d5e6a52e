package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/sh"
)

// environment is what the world has only one of. It sets a tick's settings only while a scene has something to say,
// and clears them when that scene has gone.
type environment struct {
	sky, fog *Instance // whose it was in the last tick

	sunID      engine.ID
	sunSegment int

	probes      *sh.Layout
	baked       *sh.Baked
	probesStale bool
}

func (w *World) playEnvironment(t *engine.Tick) {
	var sky, fog *Instance
	for _, in := range w.instances {
		if in.content == nil || in.root.hidden {
			continue
		}
		if in.content.Sky != nil && !w.NoSky {
			sky = cmp.Or(sky, in)
		}
		if in.content.Fog.Density > 0 || in.content.Fog.Move != nil {
			fog = cmp.Or(fog, in)
		}
	}
	e := &w.environment
	if sky != nil {
		w.playSky(t, sky)
	} else if e.sky != nil && !w.NoSky {
		t.Sky, t.SkyRotation, t.SkyIntensity = nil, mgl32.Quat{}, nil
	}
	if fog != nil {
		t.Fog = fog.content.Fog.At(fog.Time)
	} else if e.fog != nil {
		t.Fog = asset.Fog{}
	}
	e.sky, e.fog = sky, fog
	w.playProbes(t)
}

func (w *World) playSky(t *engine.Tick, in *Instance) {
	e, now := &w.environment, in.content.Sky.At(in.Time)
	if t.Sky, t.SkyRotation, t.SkyIntensity = now.Sky, now.Rotation, new(now.Intensity); now.Shines {
		now.Light.ID, now.Light.Teleport, e.sunSegment = w.id(&e.sunID), in != e.sky || in.Jumps() || now.Segment != e.sunSegment, now.Segment
		t.Light(now.Light)
	}
}

// noteProbes is told of an instance that comes, goes or jumps.
func (e *environment) noteProbes(in *Instance) {
	e.probesStale = e.probesStale || in.content != nil && hasProbes(in.content)
}

func hasProbes(s *script.Scene) bool {
	return len(s.Probes.Grids)+len(s.Probes.Reflections) > 0 || s.Baked != nil
}

func (w *World) playProbes(t *engine.Tick) {
	e := &w.environment
	hadProbes, hadBaked := e.probes != nil, e.baked != nil
	if e.probesStale {
		w.gatherProbes()
	}
	if hadProbes || e.probes != nil {
		t.Probes = e.probes
	}
	if hadBaked || e.baked != nil {
		t.Baked = e.baked
	}
}

func (w *World) gatherProbes() {
	e, all := &w.environment, sh.Layout{}
	was := e.probes
	e.probes, e.baked, e.probesStale = nil, nil, false
	for _, in := range w.instances {
		if in.content == nil || !hasProbes(in.content) {
			continue
		}
		// Baked light can be neither moved nor turned.
		if in.root.Transform() == asset.At(0, 0, 0) {
			e.baked = cmp.Or(e.baked, in.content.Baked)
		}
		with := all
		in.content.AddProbes(&with, in.root.script)
		if script.TooManyProbes(with) {
			w.engine.Warn(in.scene.name + ": its probes are left out, since with those already placed they would pass a limit")
		} else {
			all = with
		}
	}
	if was != nil && slices.Equal(was.Grids, all.Grids) && slices.Equal(was.Reflections, all.Reflections) {
		e.probes = was // another address would restart their light
	} else if len(all.Grids)+len(all.Reflections) > 0 {
		e.probes = &all
	}
}
