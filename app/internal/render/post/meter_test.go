package post

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/gpu/wgsl/wgsltest"
)

func TestLayouts(t *testing.T) {
	wgsltest.SameLayout[exposureState](t, source(), "Exposure")
	wgsltest.SmallWorkgroups(t, source("meter.wgsl", "meter_judge.wgsl", "local.wgsl", "bloom.wgsl"))
	wgsltest.SameLayout[arguments](t, source("meter.wgsl"), "Arguments")
}

// A flat picture of geometry is all midtones.
const flatShown = 0.33

func TestSettlesOnAnyRadianceInTwoRounds(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {37, 5}} {
		r := newRig(t, size[0], size[1])
		r.flushes = true
		for radiance := 1e-6; radiance < 2e9; radiance *= 10 {
			r = newRig(t, r.width, r.height)
			s := flat(surface(radiance))
			assert.InEpsilon(t, flatShown, radiance*r.settle(s), 0.005, "radiance %g", radiance)
			pre := r.shade(s)
			fraction, _ := math.Frexp(pre)
			assert.Equal(t, 0.5, fraction, "%g is not a power of two", pre)
			assert.InDelta(t, -2, math.Log2(pre*radiance/flatShown), 0.51, "white's level at radiance %g", radiance)
		}
	}
}

func TestBlackHoldsTheExposure(t *testing.T) {
	r := newRig(t, 8, 8)
	black := flat(surface(0))
	assert.Equal(t, 1.0, r.settle(black))
	assert.InEpsilon(t, flatShown/50, r.frame(flat(surface(50)), 0.01), 0.005, "the first light is met at once")
	lit := r.settle(flat(surface(1e8)))
	for range 4 {
		assert.Equal(t, lit, r.frame(black, 1))
		assert.Equal(t, 256.0, r.shade(black))
	}
}

// disc puts one scene in a disc that covers a share of a picture of 240x135, in front of another.
func disc(centerX, share float64, inside, outside scene) scene {
	return func(x, y int) texel {
		if math.Hypot(float64(x)-centerX, float64(y)-67) < math.Sqrt(share*240*135/math.Pi) {
			return inside(x, y)
		}
		return outside(x, y)
	}
}

func TestWhatIsShown(t *testing.T) {
	for name, c := range map[string]struct {
		share           float64
		inside, outside texel
		radiance        float64 // is shown between least and most
		least, most     float64
	}{
		"small model on black":         {0.01, surface(5), sky(0), 5, 0.6, 0.9},
		"small model on a dim sky":     {0.01, surface(5), sky(0.01), 5, 0.6, 0.9},
		"model on black geometry":      {0.05, surface(5), surface(0), 5, 0.6, 0.9},
		"white model under a sky":      {0.2, surface(0.9), sky(1), 0.9, 0.6, 0.9},
		"dark model under a sky":       {0.2, surface(0.03), sky(1), 0.03, 0.02, 0.05},
		"room with a window":           {0.05, sky(30), surface(1), 1, 0.25, 0.35},
		"room with a lamp":             {0.01, surface(1e4), surface(1), 1, 0.3, 0.35},
		"pool of light in a dark room": {0.03, surface(300), surface(1), 300, 0.6, 1},
		"wide pool in a dim room":      {0.1, surface(20), surface(1), 20, 0.6, 1},
		"small pool in a dim room":     {0.03, surface(60), surface(1), 60, 1, 8.1},
		"sky alone":                    {0, sky(3), sky(3), 3, 0.5, 0.8},
	} {
		t.Run(name, func(t *testing.T) {
			s := disc(120, c.share, flat(c.inside), flat(c.outside))
			r := newRig(t, 240, 135)
			shown := c.radiance * r.settle(s)
			assert.GreaterOrEqual(t, shown, c.least)
			assert.LessOrEqual(t, shown, c.most)
			assert.InEpsilon(t, shown, 1000*c.radiance*r.settle(s.times(1000)), 0.01, "the unit of light must not matter")
		})
	}
}

func TestPreExposureKeepsHighlightsAndShade(t *testing.T) {
	for name, extreme := range map[string]struct{ share, radiance float64 }{"highlight": {0.005, 4e6}, "shade": {0.1, 1e-4}} {
		r := newRig(t, 240, 135)
		s := disc(120, extreme.share, flat(surface(extreme.radiance)), flat(surface(1)))
		r.settle(s)
		for range 3 {
			stored := r.shade(s) * extreme.radiance
			assert.True(t, stored >= 0x1p-14 && stored < 65504, "the %s is stored as %g", name, stored)
			r.frame(s, atOnce)
		}
	}
}

func TestAdaptationIsExponentialAtAnyFrameRate(t *testing.T) {
	for _, c := range []struct{ radiance, lagSeconds float64 }{{16, 0.35}, {1.0 / 16, 0.9}} {
		for _, frames := range []int{1, 10} {
			r := newRig(t, 4, 4)
			before := r.settle(flat(surface(1)))
			var after float64
			for range frames {
				after = r.frame(flat(surface(c.radiance)), 0.5/float32(frames))
			}
			assert.InDelta(t, -math.Log2(c.radiance)*(1-math.Exp(-0.5/c.lagSeconds)), math.Log2(after/before), 0.01)
		}
	}
}

func TestSpeedScalesTime(t *testing.T) {
	r := newRig(t, 4, 4)
	r.look.ExposureSpeed = 0.25
	before := r.settle(flat(surface(1)))
	assert.InDelta(t, -4*(1-math.Exp(-0.25/0.35)), math.Log2(r.frame(flat(surface(16)), 1)/before), 0.01)
}

func TestBoundsHoldTheExposureAndCompensationFollowsThem(t *testing.T) {
	r := newRig(t, 4, 4)
	r.look.MinExposure, r.look.MaxExposure, r.look.ExposureCompensation, r.look.ToneMap = -3, 2, -1, command.ToneMapNone
	for _, c := range [][2]float64{{100, 1.0 / 8}, {1, flatShown}, {0x1p-6, 4}} {
		s := flat(surface(c[0]))
		assert.InEpsilon(t, c[1], r.settle(s), 0.005)
		r.shade(s)
		r.requirePicture(settings{Look: r.look}, s.times(c[1]/2))
	}
	want := math.Log2(flatShown) + (2-math.Log2(flatShown))*math.Exp(-1)
	assert.InDelta(t, want, math.Log2(r.frame(flat(surface(1)), 0.35)), 0.01, "it adapts from the bound, not from beyond it")
}

func TestACutIsShownProperlyAtOnce(t *testing.T) {
	ramp := scene(func(x, _ int) texel { return surface(math.Exp2(-float64(x) / 8)) })
	shown := func(r *rig, radiance float64) []uint8 {
		r.shade(ramp.times(radiance))
		r.meter(1.0 / 60)
		return r.display(settings{Look: command.DefaultLook, Cut: r.view.Age == 0}).Pix
	}
	r := newRig(t, 32, 8)
	r.flushes = true
	for _, cut := range [][2]float64{{1e4, 1e-2}, {2e-3, 1e4}, {1e9, 1e9}, {1e-6, 1e-5}, {0, 3e4}} {
		r.settle(ramp.times(cut[0]))
		r.settle(ramp.times(cut[0]))
		r.view.Age = 0
		got := shown(r, cut[1])
		r.view.Age++
		r.settle(ramp.times(cut[1]))
		assert.InDeltaSlice(t, shown(r, cut[1]), got, 1, "from %g to %g", cut[0], cut[1])
	}
}

func TestAMovingModelDoesNotFlicker(t *testing.T) {
	r := newRig(t, 240, 135)
	var last float64
	for i := range 20 {
		center := 100 + float64(i)
		checked := func(x, y int) texel { return surface(0.1 + float64((x-i+y)%3)) }
		s := disc(center, 0.0003, flat(surface(5000)), disc(center, 0.02, checked, flat(sky(0.05))))
		if i == 0 {
			last = r.settle(s)
		}
		now := r.frame(s, 1.0/60)
		require.InEpsilon(t, last, now, 0.01, "frame %d", i)
		last = now
	}
}
