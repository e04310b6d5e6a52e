package shgpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh"
)

const texelFormat = wgpu.TextureFormatRGBA16Float

// uploadPanorama stores half floats that, times scale, are the panorama. Nothing is clamped.
func uploadPanorama(scope *gpu.Scope, label string, p sh.Panorama) (view *wgpu.TextureView, scale float32, err error) {
	peak := dimmestPeak
	for i := range p.Pixels {
		if value := lightOf(&p.Pixels[i]).brightest(); value > peak {
			peak = value
		}
	}
	texels := make([]halfTexel, len(p.Pixels))
	for i := range texels {
		texels[i].set(lightOf(&p.Pixels[i]), brightestTexel/peak)
	}
	texture, err := upload(scope, label, p.Width, p.Height, texels)
	if err != nil {
		return nil, 0, err
	}
	return scope.View(texture, wgpu.TextureViewDescriptor{Label: label}), float32(peak / brightestTexel), scope.Err()
}

// upload creates a texture with as many layers as texels fill.
func upload(scope *gpu.Scope, label string, width, height int, texels []halfTexel) (*wgpu.Texture, error) {
	size := wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: uint32(len(texels) / (width * height))}
	texture := scope.Texture(wgpu.TextureDescriptor{
		Label: label, Size: size, Format: texelFormat, Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst,
	})
	if err := scope.Err(); err != nil {
		return nil, err
	}
	queue := scope.Device().GetQueue()
	defer queue.Release()
	return texture, queue.TryWriteTexture(
		&wgpu.TexelCopyTextureInfo{Texture: texture, Aspect: wgpu.TextureAspectAll}, wgpu.ToBytes(texels),
		&wgpu.TexelCopyBufferLayout{BytesPerRow: size.Width * texelFormat.ByteSize(), RowsPerImage: size.Height}, &size)
}
