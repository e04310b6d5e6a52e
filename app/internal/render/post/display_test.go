package post

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

var everything = Settings{FixedExposure: true, Bloom: true, FXAA: true, Dither: true}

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

func (r *rig) requirePicture(settings Settings, want scene) {
	r.t.Helper()
	got := r.display(settings).Pix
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
	r.requirePicture(Settings{}, mapped(1024*automatic))
	r.requirePicture(Settings{FixedExposure: true, ExposureEV: -9.5}, mapped(math.Sqrt2))

	r.upload(s)
	r.requirePicture(Settings{Raw: true, FixedExposure: true, ExposureEV: 3, Bloom: true, FXAA: true, Dither: true}, s)
}

func TestFlatPicturesStayFlatAtAnySize(t *testing.T) {
	settings := everything
	settings.Dither = false
	for _, size := range [][2]int{{1, 1}, {2, 1}, {1, 70}, {17, 9}, {131, 67}} {
		r, color := newRig(t, size[0], size[1]), texel{0.5, 0.25, 0.125, 1}
		r.upload(flat(color))
		r.requirePicture(settings, flat(neutral(color)))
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
		gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
			return r.Meter(encoder, nil, r.exposure, Adaptation{Instant: true})
		})
		return float64(gputest.ReadBuffer[exposureState](t, r.exposure.states[r.exposure.newest])[0].EV), r.display(Settings{Bloom: true, FXAA: true}).Pix
	}
	for _, c := range [][2]float64{{math.NaN(), 0}, {math.Inf(-1), 0}, {-3, 0}, {math.Inf(1), 65504}} {
		gotExposure, got := render(c[0])
		wantExposure, want := render(c[1])
		assert.Equal(t, wantExposure, gotExposure, "%v", c[0])
		assert.Equal(t, want, got, "%v", c[0])
	}
}

func TestViewsShareAChainInOneEncoder(t *testing.T) {
	r := newRig(t, 24, 16)
	r.upload(noise(3))
	other := r.newExposure()
	turns := []struct {
		exposure *Exposure
		settings Settings
	}{
		{r.exposure, Settings{Bloom: true}},
		{other, Settings{FixedExposure: true, ExposureEV: -2, FXAA: true}},
		{r.exposure, Settings{FixedExposure: true, ExposureEV: 1, Dither: true}},
		{other, Settings{Bloom: true}},
	}
	var copies []gpu.Target
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		require.NoError(t, r.Meter(encoder, nil, r.exposure, Adaptation{Instant: true}))
		for _, turn := range turns {
			require.NoError(t, r.Display(encoder, nil, turn.exposure, turn.settings))
			kept := gputest.Scope(t).Target("copy", 24, 16, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageCopyDst|wgpu.TextureUsageCopySrc)
			encoder.CopyTextureToTexture(r.Output.Texture.AsImageCopy(), kept.Texture.AsImageCopy(),
				&wgpu.Extent3D{Width: 24, Height: 16, DepthOrArrayLayers: 1})
			copies = append(copies, kept)
		}
		return nil
	})
	assert.NotEqual(t, r.picture(copies[0]), r.picture(copies[3]), "only one view was metered")
	for i, turn := range turns {
		r.exposure = turn.exposure
		assert.Equal(t, r.display(turn.settings), r.picture(copies[i]), "turn %d", i)
	}
}

func TestBadArguments(t *testing.T) {
	r, nan := newRig(t, 2, 2), float32(math.NaN())
	_, err := r.pipelines.NewChain(r.Output)
	assert.ErrorContains(t, err, "rgba16float")
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		assert.ErrorContains(t, r.Meter(encoder, nil, r.exposure, Adaptation{Seconds: -1}), "-1 seconds")
		assert.ErrorContains(t, r.Meter(encoder, nil, r.exposure, Adaptation{Seconds: nan}), "NaN seconds")
		assert.ErrorContains(t, r.Display(encoder, nil, r.exposure, Settings{FixedExposure: true, ExposureEV: nan}), "NaN")
		assert.ErrorContains(t, r.Resolve(encoder, nil), "no sample")
		assert.ErrorContains(t, r.Accumulate(encoder, nil, 2), "out of order")
		return nil
	})
}

func BenchmarkFrame(b *testing.B) {
	for name, size := range map[string][2]int{"270p": {480, 270}, "1080p": {1920, 1080}} {
		b.Run(name, func(b *testing.B) {
			r, tiles := newRig(b, size[0], size[1]), noise(4)
			s := func(x, y int) texel { return tiles((x+y/5)/32, (y+x/7)/32) }
			r.settle(s)
			gputest.Bench(b, func(encoder *wgpu.CommandEncoder, timer *gpu.Timer) error {
				if err := r.Meter(encoder, timer, r.exposure, Adaptation{Seconds: 1.0 / 60}); err != nil {
					return err
				}
				return r.Display(encoder, timer, r.exposure, Settings{Bloom: true, FXAA: true, Dither: true})
			})
		})
	}
}
