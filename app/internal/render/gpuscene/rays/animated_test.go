package rays

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

func TestRaysFollowAnimatedMaterialsAndVisibility(t *testing.T) {
	r, m := newRig(t), asset.NewMaterial(mgl32.Vec3{}, 1)
	m.AlphaMode, m.MetallicRoughnessMap.Image = asset.Blend, image.NewNRGBA(image.Rect(0, 0, 2048, 2048))
	model, times := asset.NewModel(asset.Cube(), m), []float32{0, 1}
	model.Clips = []asset.Clip{
		{Name: "glow", Channels: []asset.Channel{{Material: m, Property: asset.Emissive, Times: times, Values: []float32{0, 0, 0, 8, 0, 0}}}},
		{Name: "fade", Channels: []asset.Channel{{Material: m, Property: asset.BaseColor, Times: times, Values: []float32{0, 0, 0, 1, 0, 0, 0, 0}}}},
		{Name: "hide", Channels: []asset.Channel{{Property: asset.Visible, Times: times, Values: []float32{1, 0}}}},
	}
	object := r.add(model, 0)
	const missed = -1
	glowAt := func(clip string, seconds float64, wait bool) float32 {
		require.NoError(t, r.world.Update(object, mgl32.Ident4(), nil, asset.Pose{Play: asset.Play{Clip: clip, Seconds: seconds}}))
		r.Sync(wait)
		require.False(t, r.Scene().Pending(), "it needs no build in the background")
		hit, ok := r.Scene().Snapshot().Cast(mgl32.Vec3{0.1, 0.2, 5}, mgl32.Vec3{0, 0, -1}, 10)
		if !ok {
			return missed
		}
		return r.Scene().Snapshot().Surface(hit).Emission[0]
	}
	assert.EqualValues(t, 1, glowAt("glow", 0.125, true))
	replaced := r.Scene().Snapshot().Replaced()
	assert.Equal(t, []float32{2, 4, 6}, []float32{glowAt("glow", 0.25, false), glowAt("glow", 0.5, false), glowAt("glow", 0.75, false)})
	assert.Equal(t, replaced, r.Scene().Snapshot().Replaced(), "it is the same scene, whose light is kept")
	assert.Equal(t, []float32{0, missed, 0, missed, 0},
		[]float32{glowAt("fade", 0.25, true), glowAt("fade", 0.75, true), glowAt("hide", 0.25, true), glowAt("hide", 0.75, true), glowAt("", 0, true)})
}
