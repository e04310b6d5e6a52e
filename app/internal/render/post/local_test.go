package post

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/render/command"
)

// localStops meters a grey scene, and returns the stops that local exposure adds to each pixel. It shows the
// scene with some compensation, so that the pixels in question neither clip nor round coarsely.
func (r *rig) localStops(s scene, strength, compensation float32) func(x, y int) float64 {
	gain := r.settle(s) * math.Exp2(float64(compensation))
	r.shade(s)
	picture := r.display(settings{Look: lookWith(func(l *command.Look) {
		l.ToneMap, l.LocalExposure, l.ExposureCompensation = command.ToneMapNone, strength, compensation
	})})
	return func(x, y int) float64 { return math.Log2(linear(picture.RGBAAt(x, y).R) / (gain * s(x, y)[0])) }
}

// sunAndShade has the sun on the left of an edge, and shade that is some stops darker on the right.
func sunAndShade(edge int, stops float64) scene {
	return func(x, _ int) texel {
		if x < edge {
			return surface(1)
		}
		return surface(math.Exp2(-stops))
	}
}

func TestLocalExposureLiftsShadeByItsStrength(t *testing.T) {
	r, s := newRig(t, 256, 144), sunAndShade(100, 5.5)
	for _, strength := range []float32{0.5, 1, 2} {
		assert.InDelta(t, strength, r.localStops(s, strength, 2)(240, 70), 0.03)
	}
	assert.InDelta(t, 0, r.localStops(s, 1, 0)(10, 70), 0.2, "the sunlit part stays")
}

func TestLocalExposureDimsGlare(t *testing.T) {
	window := disc(120, 0.05, flat(sky(64)), flat(surface(1)))
	assert.InDelta(t, -1, newRig(t, 240, 135).localStops(window, 1, -4)(120, 67), 0.05)
}

func TestLocalExposureLeavesNoHalo(t *testing.T) {
	r := newRig(t, 256, 144)
	for _, step := range []float64{1, 2, 3, 4, 6} {
		s := sunAndShade(100, step)
		sun, shade := r.localStops(s, 1, 0), r.localStops(s, 1, float32(step-1))
		for x := range 99 {
			// A halo would be a rim on one side, where this allows a slope too gentle to see.
			require.InDelta(t, sun(0, 70), sun(x+1, 70), 0.2, "the sun at %d, by a step of %v", x, step)
			require.InDelta(t, shade(255, 70), shade(100+x, 70), 0.2, "the shade at %d, by a step of %v", x, step)
			require.InDelta(t, sun(x, 70), sun(x+1, 70), 0.03)
			require.InDelta(t, shade(100+x, 70), shade(101+x, 70), 0.03)
		}
	}
}

func TestLocalExposureKeepsTexture(t *testing.T) {
	// Checks half a stop apart, at the level where the gain changes fastest.
	stops := newRig(t, 256, 144).localStops(func(x, y int) texel {
		return sunAndShade(60, 2.25+0.5*float64((x/3+y/3)%2))(x, y)
	}, 1, 1)
	assert.Greater(t, stops(201, 72), 0.3)
	assert.InDelta(t, stops(201, 72), stops(204, 72), 0.03)
}

func TestLocalExposureReversesNoGradient(t *testing.T) {
	r := newRig(t, 256, 144)
	for _, width := range []float64{16, 200} {
		s := scene(func(x, _ int) texel { return surface(math.Exp2(-7 * min(max((float64(x)-40)/width, 0), 1))) })
		stops := r.localStops(s, 2, 0)
		for x := 40; x < 40+int(width); x++ {
			require.LessOrEqual(t, stops(x+1, 70)-stops(x, 70), 7/width+1e-9, "at %d of a penumbra %v wide", x, width)
		}
	}
}

func TestLocalExposureIsSteadyUnderMotion(t *testing.T) {
	r := newRig(t, 240, 135)
	var last func(x, y int) float64
	for i := range 12 {
		stops := r.localStops(disc(120+float64(i), 0.02, flat(surface(0.8)), sunAndShade(60, 2.5)), 1, 2)
		for x := 64; last != nil && x < 104; x++ {
			require.InDelta(t, last(x, 67), stops(x, 67), 0.02, "pixel %d in frame %d", x, i)
		}
		last = stops
	}
}

func TestLocalExposureDoesNotUndoABound(t *testing.T) {
	r, s := newRig(t, 64, 36), sunAndShade(30, 5)
	free := r.localStops(s, 1, 0)(2, 18)
	r.look.MaxExposure = -4
	assert.InDelta(t, free, r.localStops(s, 1, 2)(2, 18), 0.03)
}
