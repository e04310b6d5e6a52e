package post

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
)

var everything = settings{Exposure: new(float32), Look: blooming, FXAA: true, Dither: true}

// neutral is the Khronos PBR Neutral tone mapper, case by case as its specification gives it.
func neutral(c texel) texel {
	offset := 0.04
	if x := min(c[0], c[1], c[2]); x <= 0.08 {
		offset = x - x*x/0.16
	}
	peak := max(c[0], c[1], c[2]) - offset
	for i := range 3 {
		if c[i] -= offset; peak > 0.76 {
			compressed := 1 - 0.24*0.24/(peak+1-2*0.76)
			g := 1 / (0.15*(peak-compressed) + 1)
			c[i] = c[i]*compressed/peak*g + compressed*(1-g)
		}
	}
	return c
}

// code is the sRGB code of a linear value, unrounded.
func code(v float64) float64 {
	if v <= 0.0031308 {
		return 255 * 12.92 * v
	}
	return 255 * (1.055*math.Pow(min(v, 1), 1/2.4) - 0.055)
}

func linear(code uint8) float64 {
	v := float64(code) / 255
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// noise is a seeded scene of colours over 12 stops, each exact in a half float.
func noise(seed uint64) scene {
	return func(x, y int) texel {
		random, t := rand.New(rand.NewPCG(seed, uint64(y<<16+x))), surface(0)
		for i := range 3 {
			t[i] = float64(float16.Fromfloat32(float32(math.Exp2(12*random.Float64() - 8))).Float32())
		}
		return t
	}
}

func (r *rig) requirePicture(s settings, want scene) {
	r.t.Helper()
	got := r.display(s).Pix
	for i := range r.width * r.height {
		for channel, v := range want(i%r.width, i/r.width) {
			require.InDelta(r.t, code(v), got[4*i+channel], 0.55, "pixel %d, channel %d", i, channel)
		}
	}
}

func TestToneMappingMatchesItsSpecification(t *testing.T) {
	r, s := newRig(t, 35, 19), noise(1)
	automatic := r.settle(s.times(1024))
	require.NotEqual(t, 1.0, r.shade(s.times(1024)))
	mapped := func(gain float64) scene { return func(x, y int) texel { return neutral(s.times(gain)(x, y)) } }
	r.requirePicture(settings{}, mapped(1024*automatic))
	r.requirePicture(settings{Exposure: new(float32(-9.5))}, mapped(math.Sqrt2))

	r.upload(s)
	r.requirePicture(settings{Raw: true}, s)
}

func TestFlatPicturesStayFlatAtAnySize(t *testing.T) {
	undithered := everything
	undithered.Dither = false
	for _, size := range [][2]int{{1, 1}, {2, 1}, {1, 70}, {17, 9}, {131, 67}} {
		r, color := newRig(t, size[0], size[1]), texel{0.5, 0.25, 0.125, 1}
		r.upload(flat(color))
		r.requirePicture(undithered, flat(neutral(color)))
	}
}

func TestDitheringIsUnbiasedAndKeepsBlack(t *testing.T) {
	r := newRig(t, 64, 64)
	for _, v := range []float64{0, 0x1p-8, 0x1p-7, 0.125, 0.5, 60000} {
		r.upload(flat(surface(v)))
		want, sum := code(neutral(surface(v))[0]), 0.0
		for i, got := range r.display(everything).Pix {
			if i%4 == 0 {
				require.Less(t, math.Abs(float64(got)-want), 1.0)
				sum += float64(got)
			}
		}
		assert.InDelta(t, want, sum/(64*64), 0.02, "radiance %g", v)
	}
}

func TestBadPixelsSpoilOnlyThemselves(t *testing.T) {
	render := func(bad float64) (exposure float64, pixels []uint8) {
		r := newRig(t, 40, 30)
		r.upload(func(x, y int) texel {
			if x == 20 && y == 15 {
				return surface(bad)
			}
			return noise(2)(x, y)
		})
		r.meter(atOnce)
		return float64(r.state().EV), r.display(settings{Look: command.DefaultLook, FXAA: true}).Pix
	}
	for _, c := range [][2]float64{{math.NaN(), 0}, {math.Inf(-1), 0}, {-3, 0}, {math.Inf(1), 65504}} {
		gotExposure, got := render(c[0])
		wantExposure, want := render(c[1])
		assert.Equal(t, wantExposure, gotExposure, "%v", c[0])
		assert.Equal(t, want, got, "%v", c[0])
	}
}

func TestViewsShareTexturesInOneFrame(t *testing.T) {
	turns := []settings{{Look: blooming}, {Exposure: new(float32(-2)), FXAA: true}, {Exposure: new(float32(1)), Dither: true}, {Look: blooming}}
	var rigs []*rig
	for i := range turns {
		rigs = append(rigs, newRig(t, 24, 16))
		rigs[i].upload(noise(3))
	}
	submit(t, func(c *frame.Context) {
		shared.pass.meter(c, exposureOf(rigs[0].view), rigs[0].hdr, settings{Look: plain})
		for i, r := range rigs {
			r.record(c, turns[i])
		}
	})
	assert.NotEqual(t, rigs[0].picture(), rigs[3].picture(), "only one view was metered")
	for i, r := range rigs {
		together := r.picture()
		assert.Equal(t, r.display(turns[i]), together, "turn %d", i)
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, size := range map[string][2]int{"270p": {480, 270}, "1080p": {1920, 1080}} {
		b.Run(name, func(b *testing.B) {
			r, tiles := newRig(b, size[0], size[1]), noise(4)
			r.settle(func(x, y int) texel { return tiles((x+y/5)/32, (y+x/7)/32) })
			c := shared.context
			c.Timer, c.Itemised = frame.Must(gpu.NewTimer(c.Device)), true
			defer func() { c.Timer.Release(); c.Timer, c.Itemised = nil, false }()
			times := map[string][]time.Duration{}
			for b.Loop() {
				submit(b, func(c *frame.Context) {
					s := settings{Look: command.DefaultLook, Seconds: 1.0 / 60, FXAA: true, Dither: true}
					shared.pass.meter(c, exposureOf(r.view), r.hdr, s)
					r.record(c, s)
				})
				gpu.Wait(c.Device)
				for _, pass := range c.Timer.Latest() {
					times[pass.Name] = append(times[pass.Name], pass.Time)
				}
			}
			for name, all := range times {
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2].Seconds()*1000, strings.ReplaceAll(name, " ", "-")+"-ms")
			}
		})
	}
}
