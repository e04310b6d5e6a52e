package engine

import (
	"testing"

	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu"
)

func TestMemoryThatNoGPUHasEndsTheRunWithAnError(t *testing.T) {
	y := newYard(t, GIOff)
	require.NoError(t, y.Render())
	scope := gpu.NewScope(y.presenter.gpu.Device)
	err := y.presenter.guard(func() error {
		scope.Texture(wgpu.TextureDescriptor{
			Label: "a terabyte", Format: wgpu.TextureFormatRGBA32Float, Usage: wgpu.TextureUsageTextureBinding,
			Size: wgpu.Extent3D{Width: 16384, Height: 16384, DepthOrArrayLayers: 256},
		})
		return scope.Err()
	})
	require.ErrorIs(t, err, ErrOutOfMemory)
	assert.EqualError(t, err, "a terabyte: the GPU is out of memory")
	staysFailed(t, y.Headless, err)
}

func staysFailed(t *testing.T, h *Headless, err error) {
	t.Helper()
	h.Wait()
	assert.NotEmpty(t, h.Stats().Adapter)
	assert.Equal(t, err, h.RenderStill(t.Context(), 1))
	_, again := h.Picture()
	assert.Equal(t, err, again)
	h.Release()
	assert.ErrorContains(t, h.Render(), "released")
}
