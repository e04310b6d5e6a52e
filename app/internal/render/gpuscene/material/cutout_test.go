package material

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/gputest"
)

func TestAMovingCutoffChangesItsTextureOnce(t *testing.T) {
	store, m := NewStore(gputest.Scope(t), nil), asset.NewMaterial(mgl32.Vec3{1, 1, 1}, 1)
	defer store.Release()
	m.AlphaMode, m.AlphaCutoff, m.BaseColorMap.Image = asset.Mask, 0.5, image.NewNRGBA(image.Rect(0, 0, 8, 8))
	id, err := store.Acquire(m)
	require.NoError(t, err)
	for _, step := range []struct {
		cutoff  float32
		changes bool
	}{{0.5, false}, {0.6, true}, {0, false}, {0.5, false}} {
		before := store.Group(id)
		m.AlphaCutoff = step.cutoff
		require.NoError(t, store.Rewrite(id, m))
		assert.Equal(t, step.changes, store.Group(id) != before, step.cutoff)
	}
	assert.Zero(t, store.bound.Items[id].textures[0].use.Cutoff)
}
