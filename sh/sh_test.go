package sh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/sh/internal/equirect"
)

var white = mgl32.Vec3{1, 1, 1}

func randomDirection(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize()
}

func randomCoefficients(random *rand.Rand) (c Coefficients) {
	for i := range c {
		c[i] = randomDirection(random)
	}
	return c
}

// everywhere is the centres of a panorama's pixels, as samples with no radiance.
var everywhere = func() (samples []Sample) {
	grid := equirect.Grid{Width: 256, Height: 128}
	for i := range grid.Width * grid.Height {
		samples = append(samples, Sample{Direction: grid.Direction(i%256, i/256), SolidAngle: float32(grid.SolidAngle(i / 256))})
	}
	return samples
}()

func project(radiance func(mgl32.Vec3) mgl32.Vec3) Coefficients {
	samples := slices.Clone(everywhere)
	for i := range samples {
		samples[i].Radiance = radiance(samples[i].Direction)
	}
	return ProjectSamples(samples)
}

func same(t *testing.T, want, got Coefficients, delta float64) {
	t.Helper()
	for i := range want {
		require.InDeltaSlice(t, want[i][:], got[i][:], delta, "coefficient %d", i)
	}
}

func TestBasisHasTheDocumentedOrderAndSigns(t *testing.T) {
	const x, y, z = 2.0 / 7, 3.0 / 7, 6.0 / 7
	for i, want := range []float64{
		0.282095, 0.488603 * y, 0.488603 * z, 0.488603 * x,
		1.092548 * x * y, 1.092548 * y * z, 0.315392 * (3*z*z - 1), 1.092548 * x * z, 0.546274 * (x*x - y*y),
	} {
		var c Coefficients
		c[i] = white
		assert.InDelta(t, want, c.Evaluate(mgl32.Vec3{x, y, z})[0], 1e-6, "coefficient %d", i)
	}
}

func TestEachProjectionRecoversTheCoefficients(t *testing.T) {
	want := randomCoefficients(rand.New(rand.NewPCG(1, 1)))
	same(t, want, project(want.Evaluate), 1e-3)

	panorama := Panorama{Width: 256, Height: 128}
	for _, s := range everywhere {
		panorama.Pixels = append(panorama.Pixels, want.Evaluate(s.Direction))
	}
	got, err := ProjectPanorama(panorama)
	require.NoError(t, err)
	same(t, want, got, 1e-3)

	// Each face as seen from inside: outwards, right and down.
	cubemap := Cubemap{Size: 64}
	for face, axes := range [6][3]mgl32.Vec3{
		{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
		{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
		{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}, {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
	} {
		for i := range 64 * 64 {
			direction := axes[0].Mul(32).Add(axes[1].Mul(float32(i%64) - 31.5)).Add(axes[2].Mul(float32(i/64) - 31.5))
			cubemap.Faces[face] = append(cubemap.Faces[face], want.Evaluate(direction.Normalize()))
		}
	}
	got, err = ProjectCubemap(cubemap)
	require.NoError(t, err)
	same(t, want, got, 1e-3)
}

func TestCoarsePanoramasAreExact(t *testing.T) {
	for name, c := range map[string]struct {
		panorama Panorama
		// The irradiance is π/2 (1 + axis·normal) under half a sky.
		axis mgl32.Vec3
	}{
		"uniform":    {Panorama{1, 1, []mgl32.Vec3{white.Mul(0.5)}}, mgl32.Vec3{}},
		"top":        {Panorama{1, 2, []mgl32.Vec3{white, {}}}, mgl32.Vec3{0, 1, 0}},
		"right":      {Panorama{2, 1, []mgl32.Vec3{{}, white}}, mgl32.Vec3{1, 0, 0}},
		"middle":     {Panorama{4, 1, []mgl32.Vec3{{}, white, white, {}}}, mgl32.Vec3{0, 0, -1}},
		"not finite": {Panorama{1, 2, []mgl32.Vec3{{float32(math.NaN())}, white}}, mgl32.Vec3{0, -1, 0}},
	} {
		radiance, err := ProjectPanorama(c.panorama)
		require.NoError(t, err)
		irradiance, random := radiance.Irradiance().Windowed(), rand.New(rand.NewPCG(1, 2))
		for range 20 {
			normal := randomDirection(random)
			assert.InDelta(t, math.Pi/2*(1+c.axis.Dot(normal)), irradiance.Evaluate(normal)[1], 1e-5, name)
		}
	}
}

func TestWrongSizesAreRefused(t *testing.T) {
	for _, p := range []Panorama{{}, {2, 2, make([]mgl32.Vec3, 5)}, {-1, -1, make([]mgl32.Vec3, 1)}} {
		_, err := ProjectPanorama(p)
		assert.ErrorIs(t, err, ErrImageSize)
	}
	_, err := ProjectCubemap(Cubemap{Size: 1})
	assert.ErrorIs(t, err, ErrImageSize)
}

func TestIrradianceIsTheCosineIntegral(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	c, normal := randomCoefficients(random), randomDirection(random)
	var want mgl32.Vec3
	for _, s := range everywhere {
		want = want.Add(c.Evaluate(s.Direction).Mul(max(s.Direction.Dot(normal), 0) * s.SolidAngle))
	}
	got := c.Irradiance().Evaluate(normal)
	assert.InDeltaSlice(t, want[:], got[:], 1e-3)
}

func TestRotatedCarriesValuesAlong(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for range 100 {
		c, d := randomCoefficients(random), randomDirection(random)
		rotation := mgl32.QuatRotate(7*random.Float32(), randomDirection(random))
		want, got := c.Evaluate(d), c.Rotated(rotation).Evaluate(rotation.Rotate(d))
		require.InDeltaSlice(t, want[:], got[:], 1e-5)
	}
}

// darkest returns each channel's least value.
func darkest(c Coefficients) mgl32.Vec3 {
	least := c.Evaluate(everywhere[0].Direction)
	for _, s := range everywhere {
		for channel, value := range c.Evaluate(s.Direction) {
			least[channel] = min(least[channel], value)
		}
	}
	return least
}

func TestMinimumAgreesWithSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	for range 20 {
		c := randomCoefficients(random)
		for channel, want := range darkest(c) {
			require.InDelta(t, want, c.quadric(channel).minimum(), 2e-3)
		}
	}
}

func TestWindowedSunLeavesTheShadeAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	for _, lux := range []float32{1e-6, 1, 1e9} {
		for _, ambient := range []float32{0, 0.03, 0.1} {
			toward := randomDirection(random)
			radiance := ProjectSamples([]Sample{{toward, mgl32.Vec3{1, 0.3, 0}.Mul(lux), 1}})
			radiance[0] = radiance[0].Add(white.Mul(ambient * lux / math.Pi / normConstant))
			ringing := radiance.Irradiance()
			windowed := ringing.Windowed()

			assert.InDelta(t, ambient-ringDepth/4, darkest(ringing)[0]/lux, 1e-3)
			assert.InDelta(t, (1-ringTolerance)*ambient, darkest(windowed)[0]/lux, 1e-4, "just enough")
			assert.Equal(t, ringing[0], windowed[0])
			lit := windowed.Evaluate(toward).Mul(1 / lux).Sub(white.Mul(ambient))
			assert.Greater(t, lit[0], float32(0.82))
			assert.InDelta(t, 0.3, lit[1]/lit[0], 1e-4, "the sun keeps its hue")
		}
	}
}

func TestWindowedKeepsSmoothLight(t *testing.T) {
	for name, radiance := range map[string]func(mgl32.Vec3) mgl32.Vec3{
		"black":    func(mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{} },
		"gradient": func(d mgl32.Vec3) mgl32.Vec3 { return white.Add(d) },
		"overcast": func(d mgl32.Vec3) mgl32.Vec3 { return white.Mul(1 + 2*max(d.Y(), 0)) },
		"horizon":  func(d mgl32.Vec3) mgl32.Vec3 { return white.Mul(1 - d.Y()*d.Y()) },
	} {
		irradiance := project(radiance).Irradiance()
		assert.Equal(t, irradiance, irradiance.Windowed(), name)
	}
}
