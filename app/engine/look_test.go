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

// shownLight returns the linear red of a pixel in the last picture's top row.
func shownLight(t *testing.T, h *Headless, x int) float64 {
	t.Helper()
	picture, err := h.Picture()
	require.NoError(t, err)
	return math.Pow((float64(picture.RGBAAt(x, 0).R)/255+0.055)/1.055, 2.4)
}

func greySky(radiance float32) *asset.Sky {
	return asset.UniformSky(mgl32.Vec3{radiance, radiance, radiance})
}

func TestAFilmsExposureAdaptsOverItsOwnTime(t *testing.T) {
	bright, dim := greySky(4), greySky(1)
	for _, samples := range []int{1, 3} {
		h := start(t, quiet(10), 4, 4, func(t *Tick) error {
			if t.Sky = dim; t.Index == 0 {
				t.Sky = bright
			}
			t.View(View{ID: 1, Skip: PassPost, Look: Look{ToneMap: ToneMapNone, ExposureSpeed: 3}})
			return nil
		})
		require.NoError(t, h.RenderFilmFrame(t.Context(), samples))
		settled := shownLight(t, h, 0)
		for frame := 1.0; frame <= 3; frame++ {
			require.NoError(t, h.Advance(time.Second/10))
			require.NoError(t, h.RenderFilmFrame(t.Context(), samples))
			assert.InDelta(t, -2*math.Exp(-3*frame/10/0.9), math.Log2(shownLight(t, h, 0)/settled), 0.03, "frame %v of %d samples", frame, samples)
		}
		require.NoError(t, h.RenderStill(t.Context(), samples))
		assert.Equal(t, settled, shownLight(t, h, 0), "a still has nothing left to settle")
	}
}

func TestLooksBlendBetweenTicksAndAreEachViewsOwn(t *testing.T) {
	sky := greySky(0.125)
	h := start(t, quiet(1), 8, 4, func(t *Tick) error {
		t.Sky = sky
		held := Look{ToneMap: ToneMapNone, MinExposure: new(float32), MaxExposure: new(float32)}
		t.View(View{ID: 1, Skip: PassPost, Look: held})
		held.ExposureCompensation = 2 * float32(t.Index)
		t.View(View{ID: 2, Area: Area{X: 0.5, Width: 0.5, Height: 1}, Skip: PassPost, Look: held})
		return nil
	})
	require.NoError(t, h.Advance(time.Second/2))
	require.NoError(t, h.Render())
	assert.InEpsilon(t, 0.125, shownLight(t, h, 0), 0.015)
	assert.InEpsilon(t, 0.25, shownLight(t, h, 7), 0.015)
}

func TestLocalExposureRunsOnlyWhereItIsWanted(t *testing.T) {
	var view View
	h := start(t, quiet(1), 8, 8, func(t *Tick) error {
		t.TimePasses = true
		t.View(view)
		return nil
	})
	for i, c := range []struct {
		view         View
		local, bloom bool
	}{
		{View{}, true, true},
		{View{Exposure: new(float32)}, false, true},
		{View{Skip: PassPost}, false, false},
		{View{Look: Look{LocalExposure: new(float32)}}, false, true},
		{View{Look: Look{Bloom: new(float32(-1))}}, true, false},
	} {
		view = c.view
		require.NoError(t, h.Advance(time.Second))
		require.NoError(t, h.Render())
		h.Wait()
		ran := map[string]bool{}
		for _, pass := range h.Stats().Passes {
			ran[pass.Name] = true
		}
		assert.Equal(t, []bool{c.local, c.bloom}, []bool{ran["local exposure"], ran["bloom"]}, "case %d", i)
	}
}

func TestAFaultyLookEndsTheRun(t *testing.T) {
	for cause, look := range map[string]Look{
		"no tone map number 9": {ToneMap: 9},
		"it has no table":      {LUT: &asset.LUT{}},
		"size of 2 needs 8":    {LUT: &asset.LUT{Cube: asset.LUTTable{Size: 2}}},
	} {
		h := start(t, quiet(1), 1, 1, func(t *Tick) error {
			t.View(View{Look: look})
			return nil
		})
		assert.ErrorContains(t, h.Advance(0), cause)
	}
}
