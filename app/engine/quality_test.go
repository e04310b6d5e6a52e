package engine

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/quality"
)

// shaded has some lamps behind a screen, which keeps them from the left half of a wall.
func shaded(e *Engine, lamps int, level *Quality) Game {
	card := e.Add(asset.NewModel(asset.Cube(), asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)))
	e.Place(Still{Model: card, Transform: asset.At(0, 0, -4).Scaled(20, 20, 0.1)})
	e.Place(Still{Model: card, Transform: asset.At(-5, 0, 1).Scaled(10, 20, 0.1)})
	return direct(func(t *Tick) error {
		t.Quality = *level
		for i := range lamps {
			t.Light(Light{ID: ID(1 + i), Light: asset.Light{Color: mgl32.Vec3{1, 0, 0}, Intensity: 300 / float32(lamps), Range: 20}, Transform: asset.At(0, 0, 3)})
		}
		t.View(plain(1, asset.At(0, 0, 0)))
		return nil
	})
}

func TestEveryLevelKeepsItsShadowsAndTheLowestSavesMemory(t *testing.T) {
	var level Quality
	e := quiet(60)
	h := start(t, e, 16, 16, shaded(e, 1, &level))
	for _, c := range []struct {
		asked, used Quality
		mib         int
	}{{QualityLowest, QualityLowest, 64}, {QualityAuto, QualityHighest, 256}, {QualityMedium, QualityMedium, 256}, {QualityLowest, QualityLowest, 64}} {
		level = c.asked
		require.NoError(t, h.Advance(time.Second/60))
		assert.Equal(t, []mgl32.Vec3{{}, {1, 0, 0}}, seen(t, h, 2, 13), c.asked)
		assert.Equal(t, c.used, h.Stats().Quality)
		assert.Equal(t, c.mib, h.Memory()["shadows"]>>20, c.asked)
	}
	level = QualityHighest + 1
	assert.ErrorContains(t, h.Advance(time.Second/60), "the Quality is 6")
}

func TestTheLowestLevelDropsNoLightsShadow(t *testing.T) {
	level, e := QualityLowest, quiet(60)
	h := start(t, e, 16, 16, shaded(e, 1100, &level))
	assert.Equal(t, []mgl32.Vec3{{}, {1, 0, 0}}, seen(t, h, 2, 13))
	assert.Zero(t, h.Stats().Shadows.Dropped)
}

// No GPU holds a million frames a second.
type fastDisplay struct{ openDisplay }

func (d fastDisplay) Poll(in *Input) bool {
	in.RefreshRate = 1e6
	return d.openDisplay.Poll(in)
}

func TestAWindowThatMissesItsRateGoesDown(t *testing.T) {
	p, err := quiet(200).present(false, nil)
	require.NoError(t, err)
	defer p.release()
	*p.governor = quality.NewGovernor(command.QualityHighest)
	game := direct(func(t *Tick) error {
		if t.View(plain(1, asset.At(0, 0, 0))); t.Stats().Quality == QualityLowest || t.Time > 60 {
			return ErrQuit
		}
		return nil
	})
	require.NoError(t, p.run(t.Context(), fastDisplay{}, game, func(image.Point) (bool, error) {
		p.renderer.Wait()
		return false, nil
	}))
	assert.Equal(t, QualityLowest, p.stats().Quality)
	assert.Equal(t, float32(0.5), p.interpolator.Views[0].Scale)
	assert.Empty(t, p.stats().Passes, "the game did not ask for them")
}
