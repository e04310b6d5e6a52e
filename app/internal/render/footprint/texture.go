package footprint

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

func textureBytes(t *wgpu.Texture) (bytes int) {
	for level := range t.GetMipLevelCount() {
		depth := t.GetDepthOrArrayLayers()
		if gpu.Dimension(t) == wgpu.TextureDimension3D {
			depth = max(depth>>level, 1)
		}
		bytes += int(max(t.GetWidth()>>level, 1)) * int(max(t.GetHeight()>>level, 1)) * int(depth)
	}
	return bytes * int(t.GetSampleCount()) * texelBytes(t.GetFormat())
}

// texelBytes knows the uncompressed formats, and BC7.
func texelBytes(format wgpu.TextureFormat) int {
	switch format {
	case wgpu.TextureFormatR8Unorm, wgpu.TextureFormatR8Snorm, wgpu.TextureFormatR8Uint, wgpu.TextureFormatR8Sint, wgpu.TextureFormatStencil8,
		wgpu.TextureFormatBC7RGBAUnorm, wgpu.TextureFormatBC7RGBAUnormSrgb:
		return 1
	case wgpu.TextureFormatRG8Unorm, wgpu.TextureFormatRG8Snorm, wgpu.TextureFormatRG8Uint, wgpu.TextureFormatRG8Sint,
		wgpu.TextureFormatR16Float, wgpu.TextureFormatR16Uint, wgpu.TextureFormatR16Sint, wgpu.TextureFormatDepth16Unorm:
		return 2
	case wgpu.TextureFormatRGBA16Float, wgpu.TextureFormatRGBA16Uint, wgpu.TextureFormatRGBA16Sint,
		wgpu.TextureFormatRG32Float, wgpu.TextureFormatRG32Uint, wgpu.TextureFormatRG32Sint:
		return 8
	case wgpu.TextureFormatRGBA32Float, wgpu.TextureFormatRGBA32Uint, wgpu.TextureFormatRGBA32Sint:
		return 16
	}
	return 4
}
