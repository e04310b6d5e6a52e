package daylight

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// sunAt is towards +X.
func sunAt(degrees float64) mgl32.Vec3 {
	up, level := math.Sincos(degrees * math.Pi / 180)
	return mgl32.Vec3{float32(level), float32(up), 0}
}

func luminance(c mgl32.Vec3) float32 { return c.Dot(mgl32.Vec3{0.2126, 0.7152, 0.0722}) }

func lux(sun asset.Light) float32 { return luminance(sun.Color) * sun.Intensity }

// irradiance is that of a level surface, which faces up (1) or down (-1).
func irradiance(sky *asset.Sky, facing float64) (sum mgl32.Vec3) {
	for i, pixel := range sky.Panorama.Pixels {
		radius, up := math.Sincos(math.Pi * (float64(i/width) + 0.5) / height)
		sum = sum.Add(pixel.Mul(float32(max(up*facing, 0) * radius * 2 * math.Pi * math.Pi / (width * height))))
	}
	return sum
}

func TestHighSunBalancesTheSky(t *testing.T) {
	for _, degrees := range []float64{40, 60, 90} {
		sun, sky := Sun(sunAt(degrees)), Sky(sunAt(degrees))
		assert.Equal(t, asset.Directional, sun.Kind)
		assert.InDelta(t, 5, lux(sun), 0.3)
		shade, fill := irradiance(sky, 1), irradiance(sky, -1)
		assert.InDelta(t, 0.29, luminance(shade)/lux(sun), 0.045, "a quarter to a third")
		assert.InDelta(t, 1.9, shade[2]/shade[0], 0.5, "the shade is cool")
		assert.InDelta(t, 1.15, fill[0]/fill[2], 0.1, "the ground is a little warm")
	}
}

func TestSunReddensAndDimsAsItSinks(t *testing.T) {
	for degrees := 89.0; degrees >= 0; degrees-- {
		higher, lower := Sun(sunAt(degrees+1)), Sun(sunAt(degrees))
		assert.Less(t, lux(lower), lux(higher))
		assert.Less(t, lower.Color[2]/lower.Color[0], higher.Color[2]/higher.Color[0])
	}
	assert.Zero(t, Sun(sunAt(-3)).Intensity)
}

func TestGlowIsAtTheSun(t *testing.T) {
	pixels := Sky(sunAt(45).Mul(7)).Panorama.Pixels
	peak := slices.Index(pixels, slices.MaxFunc(pixels, func(a, b mgl32.Vec3) int { return int(1e4 * (a[0] - b[0])) }))
	assert.InDelta(t, width*3/4, peak%width, 1)
	assert.InDelta(t, height/4, peak/width, 1)
	assert.Less(t, luminance(pixels[peak]), float32(5), "there is no disc")
}

func TestSkyHasNoEdgesAtAnyHour(t *testing.T) {
	for _, degrees := range []float64{-90, -10, -3, 0, 2, 10, 30, 90} {
		pixels := Sky(sunAt(degrees)).Panorama.Pixels
		var steepest float64
		for i, pixel := range pixels[width:] {
			right := pixels[width+i-i%width+(i+1)%width]
			for _, neighbour := range []mgl32.Vec3{pixels[i], right} {
				steepest = max(steepest, math.Abs(math.Log(float64(luminance(pixel)/luminance(neighbour)))))
			}
		}
		assert.Less(t, steepest, 0.25, "at %v degrees", degrees)
	}
}

func TestNoDirectionMeansNoon(t *testing.T) {
	for _, direction := range []mgl32.Vec3{{}, {float32(math.NaN()), 1, 0}, {float32(math.Inf(1)), 0, 0}} {
		require.Equal(t, Sun(mgl32.Vec3{0, 1, 0}), Sun(direction))
		require.True(t, slices.Equal(Sky(mgl32.Vec3{0, 1, 0}).Panorama.Pixels, Sky(direction).Panorama.Pixels))
	}
}

func BenchmarkSky(b *testing.B) {
	for b.Loop() {
		Sky(sunAt(30))
	}
}
