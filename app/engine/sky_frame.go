package engine

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/sh"
)

// tickSky is a tick's sky, with copies of all that the game may go on to change.
type tickSky struct {
	painted    *asset.Sky // unless it is physical
	physical   bool
	atmosphere asset.Atmosphere
	rotation   mgl32.Quat
	intensity  float32
}

// resolveSky fills in the defaults. A rotation or an intensity that is not finite makes the sky black, and such a haze is none.
func (t *Tick) resolveSky() tickSky {
	s := tickSky{painted: t.Sky, rotation: t.SkyRotation.Normalize(), intensity: 1}
	if t.SkyIntensity != nil {
		s.intensity = max(*t.SkyIntensity, 0)
	}
	if !precise.Finite(s.intensity, t.SkyRotation.Len()) {
		s.rotation, s.intensity = mgl32.QuatIdent(), 0
	}
	if t.Sky != nil && t.Sky.Atmosphere != nil {
		s.painted, s.physical, s.atmosphere = nil, true, *t.Sky.Atmosphere
		if !precise.Finite(s.atmosphere.Haze) {
			s.atmosphere.Haze = 0
		}
		if err := sh.Atmosphere(s.atmosphere).Validate(); err != nil {
			t.fail(fmt.Errorf("the sky: %w", err))
		}
	}
	return s
}

// A sun that moves further than this in a tick, in radians, has been set to another hour.
const fastestSun = 0.25

func mixSky(a, b tickSky, t float32) tickSky {
	if t >= 1 || a.painted != b.painted || a.physical != b.physical {
		return b
	}
	b.rotation = mixTransform(&asset.Transform{Rotation: a.rotation}, &asset.Transform{Rotation: b.rotation}, t).Rotation
	b.intensity, b.atmosphere.Haze = mix(a.intensity, b.intensity, t), mgl32.Clamp(mix(a.atmosphere.Haze, b.atmosphere.Haze, t), 0, sh.MaxHaze)
	from, to := a.atmosphere.TowardSun.Normalize(), b.atmosphere.TowardSun.Normalize()
	if from != to && float64(from.Dot(to)) > math.Cos(fastestSun) {
		b.atmosphere.TowardSun = mixVec3(from, to, t)
	}
	return b
}

func (in *interpolator) fillSky(previous, latest tickSky) {
	in.sky = mixSky(previous, latest, in.span.Alpha)
	in.Sky, in.SkyRotation, in.SkyIntensity = in.sky.painted, in.sky.rotation, &in.sky.intensity
	if in.sky.physical {
		in.physical.Atmosphere, in.Sky = &in.sky.atmosphere, &in.physical
	}
}
