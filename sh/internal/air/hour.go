package air

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// The units are a viewer's, not nature's: see sh.Atmosphere.
var (
	// sunDepth is the optical depth that the direct light meets overhead. It is about half of the air's, for what
	// an eye makes up for: a sinking sun dims and reddens, but still lights the land until it sets.
	sunDepth = Color{0.085, 0.13, 0.21}
	// These are lux, from straight overhead.
	noonSun, fullMoon = sunlight(1), Color{0.036, 0.05, 0.08}
	// nightGlow is the radiance of the sky with no sun and no moon.
	nightGlow = Color{0.0006, 0.001, 0.0022}
	overhead  = opticalDepth(eyeRadius, 1).times(-1).exp()
)

const (
	// skyGain makes a high sun's shade a little over a quarter as bright as its light.
	skyGain = 2.75
	// moonSkyGain is less, or a moonlit sky would hide the stars.
	moonSkyGain = 0.8
	// sunSets is the sine of the elevation at which its light ends.
	sunSets = -0.03
)

// adaptation is how many stops the sunlit sky is brightened by at each elevation of the sun, as an eye would adapt.
// Without it the end of twilight would be a millionth of noon.
var adaptation = [...]struct{ degrees, stops float64 }{
	{-18, 11}, {-12, 10}, {-9, 8}, {-6, 5.6}, {-3, 3.2}, {0, 1.9}, {5, 0.85}, {15, 0.3}, {30, 0.14}, {50, 0.05}, {90, 0},
}

// Hour is the light for one place of the sun. The moon is full, and so stands opposite.
type Hour struct {
	TowardSun mgl64.Vec3
	// SunAbove and MoonAbove are the lux that light the air.
	SunAbove, MoonAbove Color
	// Glow is radiance that all of the sky has besides.
	Glow Color
	// Night goes from 0 after sunset to 1 when the stars are out.
	Night float64

	lift float64
}

// HourOf takes a direction of any length. One that is zero or not finite counts as straight up.
func HourOf(towardSun mgl32.Vec3) Hour {
	h := Hour{TowardSun: mgl64.Vec3{0, 1, 0}}
	d := mgl64.Vec3{float64(towardSun[0]), float64(towardSun[1]), float64(towardSun[2])}
	if length := d.Len(); length > 0 && !math.IsInf(length, 0) {
		h.TowardSun = d.Mul(1 / length)
	}
	degrees := mgl64.RadToDeg(math.Asin(mgl64.Clamp(h.TowardSun.Y(), -1, 1)))
	next := 1
	for next < len(adaptation)-1 && adaptation[next].degrees < degrees {
		next++
	}
	a, b := adaptation[next-1], adaptation[next]
	h.lift = math.Exp2(a.stops + (b.stops-a.stops)*max(degrees-a.degrees, 0)/(b.degrees-a.degrees))
	h.Night = smoothstep(-2, -11, degrees)
	h.SunAbove = noonSun.over(overhead).times(skyGain * h.lift * smoothstep(-17, -11, degrees))
	h.MoonAbove, h.Glow = fullMoon.over(overhead).times(moonSkyGain*h.Night), nightGlow.times(h.Night)
	return h
}

// through is the share of the sun's or the moon's light that reaches the eye, whichever is up,
// over the share from straight overhead.
func (h Hour) through() Color {
	return opticalDepth(eyeRadius, math.Abs(h.TowardSun.Y())).times(-1).exp().over(overhead)
}

// Direct returns the way to the sun or the moon, whichever is up, and its lux. They are 0 where one gives way to the other.
func (h Hour) Direct() (toward mgl64.Vec3, lux Color) {
	if up := h.TowardSun.Y(); up > sunSets {
		return h.TowardSun, sunlight(up)
	}
	// A low moon is seen to be yellow, but its light is too dim for that.
	return h.TowardSun.Mul(-1), fullMoon.times(math.Sqrt(h.through().luminance()) * h.Night)
}

// sunlight takes the sine of the sun's elevation. Baked probes know their scene by it, so it must not change.
func sunlight(up float64) Color {
	const spaceLux = 5.7
	airMass := 1.07 / (max(up, 0) + 0.07)
	return sunDepth.times(-airMass).exp().times(spaceLux * smoothstep(sunSets, 0.02, up))
}

// Ground is the radiance that the direct light gives the land below the horizon.
func (h Hour) Ground() Color {
	toward, lux := h.Direct()
	return lux.by(groundAlbedo).times(max(toward.Y(), 0) / math.Pi)
}

// Discs returns the radiance that the sun and the moon are drawn with. It is far less than their
// light would need, so that bloom does not drown the picture and the moon keeps its face.
func (h Hour) Discs() (sun, moon Color) {
	const sunRadiance, moonRadiance = 300, 0.4
	through := h.through()
	return noonSun.by(through).times(sunRadiance * min(h.lift, 4)), through.mix(grey(1), 0.6).times(moonRadiance)
}
