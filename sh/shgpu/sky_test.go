package shgpu

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/sh"
)

var (
	small = sh.SkyConfig{CubeSize: sh.MinCubeSize}
	axes  = []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}
)

func TestUniformSkyIsExactAndCompilesNothing(t *testing.T) {
	h := newHost(t, sh.SkyConfig{})
	assert.Equal(t, []reading{{}}, h.read(axes[:1], 0.5), "a new sky is black")
	for i, radiance := range []mgl32.Vec3{{0.1, 0.2, 0.3}, {1e-6, 1, 1e9}, {}} {
		h.set(flat(1+i, 1+i, radiance))
		for _, roughness := range []float64{0, 0.1, 0.5, 1} {
			for _, got := range h.read(append(spread(20), axes...), roughness) {
				near(t, radiance, got.background, 1e-6)
				near(t, radiance.Mul(math.Pi), got.irradiance, 1e-6)
				near(t, radiance, got.specular, 1e-6)
			}
		}
	}
	assert.Nil(t, h.passes)
}

// A lobe scales a linear gradient by its mean cosine.
func TestGradientMatchesItsClosedForm(t *testing.T) {
	for _, c := range []struct {
		cubeSize, width, height int
		scale                   float32
	}{{0, 256, 128, 1}, {64, 333, 200, 1e-6}, {64, 9000, 64, 1e9}} {
		h := newHost(t, sh.SkyConfig{CubeSize: c.cubeSize})
		h.set(paint(c.width, c.height, func(d mgl32.Vec3) mgl32.Vec3 { return gradient(d).Mul(c.scale) }))
		directions := append(spread(300), axes...)
		for _, roughness := range []float64{0, 0.16, 0.3, 0.4, 0.5, 0.8, 1} {
			meanCosine := 1.0
			if roughness > 0 {
				meanCosine = 0
				for cosine := 5e-6; cosine < 1; cosine += 1e-5 {
					meanCosine += cosine * lobeWeight(cosine, roughness) * 2 * math.Pi * 1e-5
				}
			}
			for i, got := range h.read(directions, roughness) {
				near(t, gradient(directions[i]).Mul(c.scale), got.background, 0.01)
				near(t, gradient(directions[i].Mul(2.0/3)).Mul(math.Pi*c.scale), got.irradiance, 0.002)
				want := gradient(directions[i].Mul(float32(meanCosine)))
				require.InDelta(t, 0, want.Sub(got.specular.Mul(1/c.scale)).Len(), 0.03, "%+v at roughness %v", c, roughness)
			}
		}
	}
}

func TestSpecularMatchesTheReference(t *testing.T) {
	panorama := paint(256, 128, func(d mgl32.Vec3) mgl32.Vec3 {
		switch {
		case d.Dot(mgl32.Vec3{0.6, 0.64, 0.48}) > 0.97:
			return mgl32.Vec3{20, 15, 10}
		case d.Y() > 0:
			return mgl32.Vec3{0.5, 0.7, 1.5}
		}
		return white.Mul(0.2 + 0.3*max(d.X(), 0))
	})
	h, directions := newHost(t, sh.SkyConfig{}), spread(150)
	h.set(panorama)
	for _, roughness := range []float64{0.16, 0.2, 0.3, 0.4, 0.5, 0.63, 0.8, 1} {
		var wrong, all float32
		got := h.read(directions, roughness)
		for i, want := range prefiltered(panorama, directions, roughness) {
			wrong, all = wrong+want.Sub(got[i].specular).Len(), all+want.Len()
		}
		t.Logf("roughness %v: mean error %.1f%%", roughness, 100*wrong/all)
		assert.Less(t, wrong/all, float32(0.06), "roughness %v", roughness)
	}
}

// The suns lie at a face's centre, on an edge, in a corner, and by a pole.
func TestOnePixelSun(t *testing.T) {
	const lux, ambient = 4e4, 10
	h, everywhere := newHost(t, sh.SkyConfig{}), spread(50_000)
	for _, at := range [][2]int{{512, 255}, {384, 250}, {640, 155}, {77, 3}} {
		panorama := flat(1024, 512, mgl32.Vec3{0, ambient, ambient})
		sun := addSun(panorama, at[0], at[1], mgl32.Vec3{lux, lux, 0})
		h.set(panorama)

		for i, got := range h.read(everywhere, 0) {
			direct := lux * max(everywhere[i].Dot(sun), 0)
			if off := got.irradiance.Sub(mgl32.Vec3{direct, direct + math.Pi*ambient, math.Pi * ambient}).Len(); off > 1e-3*lux {
				t.Fatalf("sun at %v: the irradiance towards %v is %v lux off", at, everywhere[i], off)
			}
		}
		for _, roughness := range []float64{0.16, 0.25, 0.4, 0.63, 1} {
			var energy float64
			for _, got := range h.read(everywhere, roughness) {
				energy += float64(got.specular[0]) * 4 * math.Pi / float64(len(everywhere))
			}
			assert.InEpsilon(t, lux, energy, 0.05, "energy of a sun at %v, roughness %v", at, roughness)

			// The highlight is round, and falls away from its centre.
			inner := float32(math.Inf(1))
			for angle := min(roughness*roughness, 0.4) / 2; angle < 1.3; angle *= 2 {
				var values []float32
				for _, got := range h.read(ring(sun, angle, 64), roughness) {
					values = append(values, got.specular[0])
					require.InEpsilon(t, ambient, got.specular[2], 0.01)
				}
				assert.Less(t, slices.Max(values)/slices.Min(values), float32(1.5), "sun at %v, roughness %v, %v away", at, roughness, angle)
				assert.Less(t, slices.Max(values), inner)
				inner = slices.Max(values)
			}
		}
	}
}

func TestBackgroundIsThePanorama(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	var centres []mgl32.Vec3
	noise := paint(64, 32, func(d mgl32.Vec3) mgl32.Vec3 {
		centres = append(centres, d)
		return white.Add(mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()})
	})
	h := newHost(t, small)
	h.set(noise)
	for i, got := range h.read(centres, 0) {
		near(t, noise.Pixels[i], got.background, 0.01)
	}
	for name, axis := range map[string]mgl32.Vec3{"zenith": {0, 1, 0}, "nadir": {0, -1, 0}, "seam": {0, 0, 1}} {
		around := h.read(append(ring(axis, 1e-4, 16), axis), 0)
		for _, got := range around {
			near(t, around[0].background, got.background, 0.01, name)
		}
	}
}

func TestAFinePanoramaDoesNotShimmer(t *testing.T) {
	const width, texelsAPixel = 256, 4
	checks := sh.Panorama{Width: width, Height: width / 2}
	for i := range width * width / 2 {
		checks.Pixels = append(checks.Pixels, white.Mul(float32(1+(i%width+i/width)%2*2)))
	}
	h := newViewer(t)
	h.set(checks)
	for _, got := range h.read(ring(mgl32.Vec3{0, 0, -1}, 0.1, 40), texelsAPixel*2*math.Pi/width) {
		near(t, white.Mul(2), got.background, 0.02)
	}
}

func TestBadPixelsCountAsBlack(t *testing.T) {
	h, panorama := newHost(t, small), paint(64, 32, gradient)
	panorama.Pixels[700] = mgl32.Vec3{}
	h.set(panorama)
	want := h.read(spread(500), 0.3)
	panorama.Pixels[700] = mgl32.Vec3{float32(math.NaN()), float32(math.Inf(1)), -5}
	h.set(panorama)
	assert.Equal(t, want, h.read(spread(500), 0.3))

	h.set(flat(2, 1, mgl32.Vec3{float32(math.NaN())}))
	assert.Equal(t, make([]reading, len(axes)), h.read(axes, 0.3))
}

func TestTwoSkiesInOneEncoder(t *testing.T) {
	h, skies := newHost(t, small), []sh.Panorama{paint(32, 16, gradient), flat(1, 1, white), paint(1, 2, gradient)}
	var answers []*wgpu.Buffer
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		for _, panorama := range skies {
			before := h.Entries(0)
			require.NoError(t, h.Set(encoder, nil, panorama))
			assert.False(t, slices.Equal(before, h.Entries(0)))
			answers = append(answers, h.record(encoder, axes, 0.5))
		}
		return nil
	})
	for i, panorama := range skies {
		h.set(panorama)
		assert.Equal(t, h.read(axes, 0.5), gputest.ReadBuffer[reading](t, answers[i]))
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, size := range []int{-32, 16, 100, 2048} {
		_, err := NewSky(gputest.Device(t), sh.SkyConfig{CubeSize: size})
		assert.ErrorContains(t, err, "CubeSize")
	}
	h := newHost(t, small)
	h.set(flat(1, 1, white))
	gputest.Run(t, func(encoder *wgpu.CommandEncoder) error {
		assert.ErrorIs(t, h.Set(encoder, nil, sh.Panorama{Width: 2, Height: 1}), sh.ErrImageSize)
		return nil
	})
	assert.Equal(t, white, h.read(axes, 0)[0].background)
	assert.Len(t, h.Entries(0), sh.SkyBindings)
}
