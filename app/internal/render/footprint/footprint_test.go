package footprint

import (
	"reflect"
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gputest"
)

type host struct {
	borrowed *wgpu.Buffer
	guests   map[int]*guest
}

type guest struct {
	host  *host
	scope *gpu.Scope
}

func TestEachObjectCountsOnceForItsOwner(t *testing.T) {
	scope := gputest.Scope(t)
	h := &host{borrowed: scope.Buffer("kept", 100, wgpu.BufferUsageStorage)}
	h.guests = map[int]*guest{1: {host: h, scope: scope}}
	scope.Buffer("released", 64, wgpu.BufferUsageStorage).Release()
	scope.Texture(wgpu.TextureDescriptor{
		Format: wgpu.TextureFormatRGBA16Float, Usage: wgpu.TextureUsageTextureBinding,
		Size: wgpu.Extent3D{Width: 4, Height: 2, DepthOrArrayLayers: 3}, MipLevelCount: 3,
	})
	require.NoError(t, scope.Err())
	owner := reflect.TypeFor[guest]()
	assert.ElementsMatch(t, []Holding{{owner, 100}, {owner, (8 + 2 + 1) * 3 * 8}}, Of(h))
}
