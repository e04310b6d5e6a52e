package footprint

import (
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/gputest"
)

type host struct {
	borrowed, loose *wgpu.Buffer
	guests          map[int]*guest
}

type guest struct {
	host  *host
	scope *Scope
}

func TestEachObjectCountsOnceForItsOwner(t *testing.T) {
	scope := NewScope(gputest.Device(t), Probes)
	defer scope.Release()
	h := &host{borrowed: scope.Buffer("kept", 100, wgpu.BufferUsageStorage)}
	h.guests = map[int]*guest{1: {host: h, scope: scope}}
	scope.Buffer("released", 64, wgpu.BufferUsageStorage).Release()
	scope.Texture(wgpu.TextureDescriptor{
		Format: wgpu.TextureFormatRGBA16Float, Usage: wgpu.TextureUsageTextureBinding,
		Size: wgpu.Extent3D{Width: 4, Height: 2, DepthOrArrayLayers: 3}, MipLevelCount: 3,
	})
	require.NoError(t, scope.Err())
	Within(scope.Scope, Decals).Buffer("nested", 12, wgpu.BufferUsageStorage)
	h.loose = gputest.Scope(t).Buffer("loose", 8, wgpu.BufferUsageStorage)
	assert.ElementsMatch(t, []Holding{{Probes, 100}, {Probes, (8 + 2 + 1) * 3 * 8}, {Decals, 12}, {Other, 8}}, Of(h))
}
