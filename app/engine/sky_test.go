package engine

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func sunAt(degrees float64) mgl32.Vec3 {
	up, level := math.Sincos(degrees * math.Pi / 180)
	return mgl32.Vec3{float32(level), float32(up), 0}
}

func TestTheSunReddensAndGoesOutBeforeTheMoonShines(t *testing.T) {
	_, higher := Daylight(sunAt(90))
	for degrees := 89.0; degrees >= -1; degrees-- {
		_, lower := Daylight(sunAt(degrees))
		assert.Less(t, lower.Light.Intensity, higher.Light.Intensity)
		assert.LessOrEqual(t, lower.Light.Color[2], higher.Light.Color[2])
		higher = lower
	}
	_, neither := Daylight(sunAt(-1.9))
	assert.Zero(t, neither.Light.Intensity)
	_, moon := Daylight(sunAt(-60))
	assert.InDelta(t, 0.07, moon.Light.Intensity, 0.02)
	assert.InDelta(t, 0, moon.Transform.Forward().Sub(sunAt(-60)).Len(), 1e-5)
	assert.LessOrEqual(t, testing.AllocsPerRun(10, func() { Daylight(sunAt(10)) }), 2.0)
}

func TestAPhysicalSkyBlendsBetweenTicksUnlessItJumps(t *testing.T) {
	at := func(degrees float64, haze float32) tickSky {
		return tickSky{physical: true, atmosphere: asset.Atmosphere{TowardSun: sunAt(degrees), Haze: haze}, rotation: mgl32.QuatIdent()}
	}
	halfway := mixSky(at(10, 1), at(14, 3), 0.5).atmosphere
	assert.InDelta(t, 0, halfway.TowardSun.Normalize().Sub(sunAt(12)).Len(), 1e-5)
	assert.Equal(t, float32(2), halfway.Haze)
	assert.Equal(t, at(-60, 1), mixSky(at(10, 1), at(-60, 1), 0.5))
}

func TestASkyTurnsAndDimsBetweenTicks(t *testing.T) {
	// Green is all round +X, and nowhere else.
	sky := &asset.Sky{Panorama: asset.Radiance{Width: 8, Height: 1, Pixels: []mgl32.Vec3{red, red, red, red, red, green, green, red}}}
	h := start(t, quiet(1), 1, 1, func(t *Tick) error {
		intensity := 1 - float32(t.Index)/2
		t.Sky, t.SkyIntensity, t.SkyRotation = sky, &intensity, mgl32.QuatRotate(math.Pi/2*(0.5+float32(t.Index)), mgl32.Vec3{0, 1, 0})
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
	require.NoError(t, h.Advance(time.Second/2))
	require.NoError(t, h.RenderStill(t.Context(), 1))
	radiance, err := h.Radiance()
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float32{0, 0.75, 0}, radiance.Pixels[0][:], 0.01)
}

func TestNightStaysDarkUnderAutomaticExposure(t *testing.T) {
	var degrees float64
	look, intensity := Look{ToneMap: ToneMapNone}, float32(1)
	h := start(t, quiet(1), 4, 4, func(t *Tick) error {
		t.Sky, _ = Daylight(sunAt(degrees))
		t.SkyIntensity = &intensity
		t.View(View{ID: 1, Skip: PassPost, Look: look})
		return nil
	})
	shown := func(sun float64) float64 {
		degrees = sun
		require.NoError(t, h.Advance(time.Second))
		require.NoError(t, h.RenderStill(t.Context(), 1))
		return shownLight(t, h, 0)
	}
	day, night := shown(50), shown(-50)
	assert.Greater(t, day, 0.15)
	assert.InDelta(t, 0.01, night, 0.008)
	intensity = 0.001
	assert.InEpsilon(t, night, shown(-50), 0.1, "in any units")
	most := float32(40)
	look.MaxExposure = &most
	assert.Greater(t, shown(-50), 0.1, "a look's own bound wins")
}

func TestAHazeOutOfRangeIsRefused(t *testing.T) {
	h := start(t, quiet(1), 1, 1, func(t *Tick) error {
		t.Sky = &asset.Sky{Atmosphere: &asset.Atmosphere{Haze: -1}}
		return nil
	})
	assert.ErrorContains(t, h.Render(), "the haze is -1")
}
