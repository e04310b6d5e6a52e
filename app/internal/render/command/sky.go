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
	// The bound in stops, and how many it gains as the sine of the sun's elevation rises from dusk by 1.
	const atNight, dusk, rise = 2.5, -0.04, 70
	if f.Sky == nil || f.Sky.Atmosphere == nil || look.MaxExposure != DefaultLook.MaxExposure {
		return look.MaxExposure
	}
	sun := f.Sky.Atmosphere.TowardSun
	up := sun.Y() / sun.Len()
	if !(up <= 1) { // it counts as noon
		return look.MaxExposure
	}
	return mgl32.Clamp(atNight+rise*max(up-dusk, 0)-float32(math.Log2(float64(f.SkyFactor()))), look.MinExposure, look.MaxExposure)
}
