package post

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFXAAApproachesTrueCoverage(t *testing.T) {
	const size, margin, dark, light = 64, 12, 0.125, 0.625
	r := newRig(t, size, size)
	for _, degrees := range []float64{5, 14, 30, 60, 80, 100, 170, 200, 285} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		at := func(x, y float64) float64 {
			if (x-31.7)*sin+(y-32.2)*cos > 0 {
				return light
			}
			return dark
		}
		r.upload(func(x, y int) texel { return surface(at(float64(x)+0.5, float64(y)+0.5)) })
		rmsError := func(s settings) float64 {
			picture, sum := r.display(s), 0.0
			for y := margin; y < size-margin; y++ {
				for x := margin; x < size-margin; x++ {
					var covered float64
					for i := range 256 {
						covered += at(float64(x)+(float64(i%16)+0.5)/16, float64(y)+(float64(i/16)+0.5)/16) / 256
					}
					sum += math.Pow(linear(picture.RGBAAt(x, y).R)-neutral(surface(covered))[0], 2)
				}
			}
			return math.Sqrt(sum)
		}
		ratio := rmsError(settings{Exposure: new(float32), FXAA: true}) / rmsError(settings{Exposure: new(float32)})
		t.Logf("at %v degrees %.2f of the error remains", degrees, ratio)
		assert.Less(t, ratio, 0.5, "at %v degrees", degrees)
	}
}

func TestFXAALeavesGradientsAndTheirDither(t *testing.T) {
	r := newRig(t, 64, 16)
	r.upload(func(x, y int) texel { return surface(0.05 + 0.003*float64(x+y)) })
	assert.Equal(t, r.display(settings{Dither: true}), r.display(settings{Dither: true, FXAA: true}))
}
