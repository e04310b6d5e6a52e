package post

import (
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sconce3d/sconce/app/internal/render/command"
)

// row displays some colours at an exposure of 0.
func row(t *testing.T, look command.Look, colors ...texel) (shown []color.RGBA) {
	r := newRig(t, len(colors), 1)
	r.upload(func(x, _ int) texel { return colors[x] })
	picture := r.display(settings{Look: look, Exposure: new(float32)})
	for x := range colors {
		shown = append(shown, picture.RGBAAt(x, 0))
	}
	return shown
}

func fromSRGB(r, g, b uint8) texel { return texel{linear(r), linear(g), linear(b), 1} }

// hueOf is in degrees.
func hueOf(c color.RGBA) float64 {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	return math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b) * 180 / math.Pi
}

var naturalLook = lookWith(func(l *command.Look) { l.ToneMap = command.ToneMapNatural })

func TestNaturalShowsGreysNearlyAsTheyAreUpToItsShoulder(t *testing.T) {
	var greys []texel
	for v := range uint8(211) {
		greys = append(greys, fromSRGB(v, v, v))
	}
	shown := row(t, naturalLook, greys...)
	assert.Equal(t, []uint8{0, 30}, []uint8{shown[0].R, shown[30].R})
	for v, got := range shown {
		assert.InDelta(t, v, got.R, 7)
		assert.Equal(t, color.RGBA{got.R, got.R, got.R, 255}, got)
		assert.InDelta(t, 1, int(got.R)-int(shown[max(v-1, 0)].R), 1, "no step reverses or jumps")
	}
}

func TestNaturalKeepsDarkColours(t *testing.T) {
	for _, want := range []color.RGBA{{60, 40, 30, 255}, {20, 30, 45, 255}, {12, 25, 8, 255}} {
		got := row(t, naturalLook, fromSRGB(want.R, want.G, want.B))[0]
		assert.InDeltaSlice(t, []uint8{want.R, want.G, want.B}, []uint8{got.R, got.G, got.B}, 6)
		assert.InDelta(t, hueOf(want), hueOf(got), 3)
	}
}

func TestNaturalIsAsVividAsNeutral(t *testing.T) {
	purity := func(c color.RGBA) float64 { return 1 - float64(min(c.R, c.G, c.B))/float64(max(c.R, c.G, c.B)) }
	colors := []texel{{0.6, 0.07, 0.05, 1}, {0.08, 0.4, 0.1, 1}, {0.1, 0.2, 0.55, 1}, {0.5, 0.4, 0.3, 1}}
	want := row(t, plain, colors...)
	for i, got := range row(t, naturalLook, colors...) {
		assert.InDelta(t, purity(want[i]), purity(got), 0.02, "%v", colors[i])
	}
}

func TestNaturalTakesBrightColoursToWhiteAlongTheirHue(t *testing.T) {
	for _, c := range []texel{{1, 0.25, 0, 1}, {0, 0.1, 1, 1}, {1, 0, 0, 1}, {0.4, 1, 0, 1}} {
		var ramp []texel
		for step := range 53 {
			ramp = append(ramp, flat(c).times(math.Exp2(float64(step)/4-0.5))(0, 0)) // from the shoulder up
		}
		shown := row(t, naturalLook, ramp...)
		for i, got := range shown[1:] {
			before := shown[i]
			for _, rise := range []int{int(got.R) - int(before.R), int(got.G) - int(before.G), int(got.B) - int(before.B)} {
				assert.True(t, rise >= 0 && rise <= 16, "%v goes from %v to %v in a quarter stop", c, before, got)
			}
			if min(got.R, got.G, got.B) < 220 {
				assert.InDelta(t, hueOf(shown[0]), hueOf(got), 4, "%v as %v", c, got)
			}
		}
		last := shown[len(shown)-1]
		assert.GreaterOrEqual(t, min(last.R, last.G, last.B), uint8(254))
	}
}
