// Package daylight paints a clear sky and its sun, at any time of day.
//
// The units are a viewer's, not nature's: a high sun gives 5 lux, so that an emissive surface of 1
// still looks bright, and dusk is a few times dimmer than noon, not a thousand. The sky is blended
// from a palette for each height of the sun. A simulated atmosphere would be too blue in the shade
// and too dark at sunset for a backdrop.
package daylight

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/asset"
)

// spaceLux is the sun above the air.
const spaceLux = 5.7

// diameterRadians is the sun's, seen from the Earth.
const diameterRadians = 0.53 * math.Pi / 180

// opticalDepth is what the air overhead takes from the sun: mostly blue.
var opticalDepth = colour{0.085, 0.13, 0.21}

// Sun returns the directional light that goes with [Sky]. The caller aims it along -towardSun.
// It reddens and dims as it sinks, and has no intensity once it has set.
func Sun(towardSun mgl32.Vec3) asset.Light {
	height := unit(towardSun).Y()
	tint := transmittance(height)
	return asset.Light{
		Kind:      asset.Directional,
		Color:     tint.times(1 / tint.r).vec(),
		Intensity: float32(spaceLux * tint.r * risen(height)),
		Angle:     diameterRadians,
	}
}

// transmittance takes the sine of the sun's elevation.
func transmittance(height float64) colour {
	airMass := 1.07 / (max(height, 0) + 0.07)
	return opticalDepth.times(-airMass).exp()
}

// risen is how much of the sun shows above the horizon.
func risen(height float64) float64 { return smoothstep(-0.03, 0.02, height) }

// unit normalises a direction. One that is zero or not finite counts as straight up.
func unit(direction mgl32.Vec3) mgl64.Vec3 {
	d := mgl64.Vec3{float64(direction[0]), float64(direction[1]), float64(direction[2])}
	if length := d.Len(); length > 0 && !math.IsInf(length, 0) {
		return d.Mul(1 / length)
	}
	return mgl64.Vec3{0, 1, 0}
}

func smoothstep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}
