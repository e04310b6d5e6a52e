package scenefile

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

func TestViewsOnTheScreenBeginWithTheScenesLook(t *testing.T) {
	scene, err := Load(samples(t), "scenes/look.toml", Config{Warn: func(warning string) { t.Error(warning) }})
	require.NoError(t, err)
	want := engine.Look{
		MinExposure: new(float32(-4)), MaxExposure: new(float32(2)), ExposureCompensation: -0.5, ExposureSpeed: 2,
		LocalExposure: new(float32(0.5)), Bloom: new(float32(3)), Temperature: 5000, Tint: 0.25,
		ToneMap: engine.ToneMapNeutral, Saturation: new(float32), Contrast: 1.25,
		LUT: &asset.LUT{Curves: asset.LUTTable{Size: 2, Entries: []mgl32.Vec3{{1, 1, 1}, {}}}},
	}
	assert.Equal(t, engine.View{Exposure: new(float32(-1)), Look: want, AA: engine.AAOff, Scale: 0.5}, scene.ScreenView)
	assert.Equal(t, want, scene.Views[0].Look)

	want.ExposureCompensation, want.Bloom, want.ToneMap = 0, new(float32), engine.ToneMapNatural
	assert.Equal(t, want, scene.Views[1].Look)
	assert.Equal(t, new(float32(1)), scene.Views[1].Exposure)
	assert.Equal(t, engine.AAFast, scene.Views[1].AA)
	assert.EqualValues(t, 0.75, scene.Views[1].Scale)
	assert.Equal(t, engine.Look{
		MinExposure: new(float32(-1)), MaxExposure: new(float32(1)), ExposureSpeed: 0.5, LocalExposure: new(float32(2)),
		Temperature: 9000, Tint: -1, Saturation: new(float32(1.5)), Contrast: 2, LUT: want.LUT,
	}, scene.Views[2].Look, "or a monitor would be graded twice")

	require.Len(t, scene.PostEffects, 1)
	assert.True(t, scene.PostEffects[0].Everywhere)
	assert.Equal(t, []string{"eye"}, scene.PostEffects[0].Cameras)
}
