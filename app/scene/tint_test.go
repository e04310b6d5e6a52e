package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
)

func TestAThingHasItsFilesTintOrTheGames(t *testing.T) {
	r := newRig(t)
	r.KeepRadiance, r.views = true, func() []engine.View {
		return []engine.View{{Transform: asset.At(0, 0, 1), Exposure: new(float32), AA: engine.AAOff, Skip: engine.PassPost}}
	}
	sign := r.load("a.toml", "shape = [{ name = 'sign', type = 'quad', tint = [1, 0.5, 0], material = { color = [1, 1, 1], unlit = true } }]").Place(asset.Transform{}).Find("sign")
	for _, want := range []mgl32.Vec3{{1, 0.5, 0}, {0, 0.25, 1}} {
		r.ticks(1)
		require.NoError(t, r.Render())
		radiance, err := r.Radiance()
		require.NoError(t, err)
		assert.InDeltaSlice(t, want[:], radiance.Pixels[4*8+4][:], 0.01)
		sign.SetTint(mgl32.Vec4{0, 0.25, 1, 1})
	}
}
