package scene

import (
	"cmp"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// expect has the engine compile all that a version may show besides its models and particles, once.
func (w *World) expect(v *version) {
	if v.forget == nil {
		v.forget = w.engine.Expect(expected(v.content, w.settings, w.NoSky))
	}
}

// expected takes what the scene does not set from the game's own settings.
func expected(s *script.Scene, settings engine.Settings, noSky bool) (x engine.Expected) {
	for _, thing := range s.Things {
		if thing.Light != nil {
			x.Lights = append(x.Lights, *thing.Light)
		}
		if thing.Projector != nil {
			x.Projectors = append(x.Projectors, engine.Projector{Projector: *thing.Projector})
		}
		x.Fog = x.Fog || thing.FogVolume != nil
	}
	for _, effect := range s.PostEffects {
		x.PostEffects = append(x.PostEffects, effect.PostEffect)
	}
	for _, view := range s.Views {
		x.Views = append(x.Views, view.View)
	}
	if len(s.Cameras()) > 0 || s.ScreenView != (engine.View{}) {
		x.Views = append(x.Views, s.ScreenView)
	}
	if s.Sky != nil && !noSky {
		now := s.Sky.At(0)
		if settings.Sky, x.Settings = now.Sky, &settings; now.Shines {
			x.Lights = append(x.Lights, now.Light.Light)
		}
	}
	if x.Fog = x.Fog || s.Fog.Move != nil; s.Fog.Fog != (asset.Fog{}) || s.Baked != nil {
		settings.Fog, settings.Baked, x.Settings = cmp.Or(s.Fog.At(0), settings.Fog), cmp.Or(s.Baked, settings.Baked), &settings
	}
	return x
}
