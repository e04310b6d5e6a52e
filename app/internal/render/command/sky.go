package command

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// SkyFactor is what the sky's light is multiplied by.
func (f *Frame) SkyFactor() float32 {
	if f.SkyIntensity == nil {
		return 1
	}
	return *f.SkyIntensity
}

// MaxExposure bounds a look's automatic exposure. If the look has no bound of its own, a physical sky gives it one as
// the sun sets: a meter would make night as bright as day. Scenes that lamps light well are below it.
func (f *Frame) MaxExposure(look *Look) float32 {
	// In stops. The bound is tightest at sunset, while the sky is still bright, and soon gone above the horizon.
	const atSunset, atNight, rise = 1.3, 2.5, 70
	// The sine of the sun's elevation at the end of dusk.
	const night = -0.14
	if f.Sky == nil || f.Sky.Atmosphere == nil || look.MaxExposure != DefaultLook.MaxExposure {
		return look.MaxExposure
	}
	sun := f.Sky.Atmosphere.TowardSun
	up := sun.Y() / sun.Len()
	if !(up <= 1) { // it counts as noon
		return look.MaxExposure
	}
	stops := atSunset + rise*max(up, 0) + (atNight-atSunset)*mgl32.Clamp(up/night, 0, 1)
	return mgl32.Clamp(stops-float32(math.Log2(float64(f.SkyFactor()))), look.MinExposure, look.MaxExposure)
}
