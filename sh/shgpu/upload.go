package shgpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh"
)

const texelFormat = wgpu.TextureFormatRGBA16Float

type halfTexel [4]float16.Float16

func toHalves(v mgl32.Vec3) halfTexel {
	return halfTexel{float16.Fromfloat32(v[0]), float16.Fromfloat32(v[1]), float16.Fromfloat32(v[2])}
}

// usable blacks out the channels that are negative or not finite.
func usable(pixel mgl32.Vec3) mgl32.Vec3 {
	keep := func(value float32) float32 {
		if value > 0 && value <= math.MaxFloat32 {
			return value
		}
		return 0
	}
	return mgl32.Vec3{keep(pixel[0]), keep(pixel[1]), keep(pixel[2])}
}

func brightest(pixel mgl32.Vec3) float32 { return max(pixel[0], pixel[1], pixel[2]) }

// uploadPanorama stores half floats that, times scale, are the panorama. Nothing is clamped.
func uploadPanorama(scope *gpu.Scope, label string, p sh.Panorama) (view *wgpu.TextureView, scale float32, err error) {
	peak := float32(dimmestPeak)
	for _, pixel := range p.Pixels {
		peak = max(peak, brightest(usable(pixel)))
	}
	scale = peak / brightestTexel
	texels := make([]halfTexel, len(p.Pixels))
	for i, pixel := range p.Pixels {
		texels[i] = toHalves(usable(pixel).Mul(1 / scale))
	}
	texture, err := upload(scope, label, p.Width, p.Height, texels)
	if err != nil {
		return nil, 0, err
	}
	return scope.View(texture, wgpu.TextureViewDescriptor{Label: label}), scale, scope.Err()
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
