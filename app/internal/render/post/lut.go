package post

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"
	"github.com/x448/float16"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
)

// uploadedLUT is a view's look-up table on the GPU.
type uploadedLUT struct {
	scope        *gpu.Scope
	source       *asset.LUT
	curves, cube gpu.Target
}

// lookUpTables returns the textures of a valid table, which may be nil. A stand-in takes the place of each that it lacks.
func (p *Pass) lookUpTables(c *frame.Context, v *frame.View, lut *asset.LUT) (curves, cube gpu.Target) {
	u := frame.Keep(v, footprint.Textures, func(scope *gpu.Scope) *uploadedLUT {
		return &uploadedLUT{scope: frame.Own(scope, gpu.NewScope(scope.Device())), curves: p.noVolume, cube: p.noVolume}
	})
	if u.source != lut {
		u.scope.Release()
		u.source, u.curves, u.cube = nil, p.noVolume, p.noVolume
		if lut != nil && lut.Curves.Size > 0 {
			u.curves = u.upload(c, curveTexels, 1, resampled(&lut.Curves))
		}
		if lut != nil && lut.Cube.Size > 0 {
			u.cube = u.upload(c, lut.Cube.Size, lut.Cube.Size, lut.Cube.Entries)
		}
		u.source = lut
	}
	return u.curves, u.cube
}

// upload makes a texture that is as deep as it is high.
func (u *uploadedLUT) upload(c *frame.Context, width, height int, colors []mgl32.Vec3) gpu.Target {
	target := volume(u.scope, "look-up table", width, height, height, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
	frame.Check(u.scope.Err())
	texels := make([][4]float16.Float16, len(colors))
	for i, color := range colors {
		for channel, x := range color {
			if precise.Finite(x) {
				texels[i][channel] = float16.Fromfloat32(mgl32.Clamp(x, -largestHalf, largestHalf))
			}
		}
	}
	bytes := wgpu.ToBytes(texels)
	c.Counters.BytesUploaded += len(bytes)
	frame.Check(c.Queue.TryWriteTexture(target.Texture.AsImageCopy(), bytes,
		&wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(8 * width), RowsPerImage: uint32(height)},
		&wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: uint32(height)}))
	return target
}

// resampled returns a 1D table at inputs from 0 to 1, whatever its own domain and length.
func resampled(table *asset.LUTTable) []mgl32.Vec3 {
	low, high := table.Domain()
	colors := make([]mgl32.Vec3, curveTexels)
	for i := range colors {
		for channel := range 3 {
			share := (float32(i)/(curveTexels-1) - low[channel]) / (high[channel] - low[channel])
			at := mgl32.Clamp(share, 0, 1) * float32(table.Size-1)
			below := min(int(at), table.Size-2)
			from, to := table.Entries[below][channel], table.Entries[below+1][channel]
			colors[i][channel] = from + (to-from)*(at-float32(below))
		}
	}
	return colors
}
