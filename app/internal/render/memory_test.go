package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/gpu/gputest"
	"github.com/sconce3d/sconce/shadowatlas"
)

func TestMemoryMissesNothingThatWGPUCounts(t *testing.T) {
	r, err := newRenderer(gputest.Device(t), render.Config{Shadows: shadowatlas.Config{Size: 1024}})
	require.NoError(t, err)
	lamp := asset.Light{Color: white, Intensity: 1}
	require.NoError(t, r.Render(headOn(16).draw(asset.Quad(), matte(white), wall).shine(lamp, asset.At(0, 0, 1))))
	r.Wait()
	assert.InEpsilon(t, 1024*1024*4, r.Memory()["shadows"], 0.05, "the atlas, and a little for its tables")

	kept := func() int {
		hub := gputest.Context(t).Instance.GenerateReport().Hub
		return int(hub.Buffers.NumKeptFromUser + hub.Textures.NumKeptFromUser)
	}
	// Other tests have objects on the device too, so count those that go with the renderer.
	found, before := len(footprint.Of(r)), kept()
	r.Release()
	assert.Equal(t, before-kept(), found)
	assert.Empty(t, r.Memory())
}
