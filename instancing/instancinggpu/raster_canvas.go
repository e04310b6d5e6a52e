package instancinggpu

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
)

const (
	rasterDepthFormat = wgpu.TextureFormatR32Float
	hitFormat         = wgpu.TextureFormatRGBA32Uint
	pixelSize         = 8 // its depth and its triangle
)

// rasterCanvas is what a rasteriser draws on. It grows to hold each picture.
type rasterCanvas struct {
	scope              *gpu.Scope
	size               image.Point
	pixels             *wgpu.Buffer
	use                gpu.LastUse // of the pixels
	depth, hits, tiles gpu.Target
}

func (c *rasterCanvas) clear(encoder *wgpu.CommandEncoder, size image.Point) error {
	if size.X > c.size.X || size.Y > c.size.Y || size.X*size.Y*pixelSize > int(c.pixels.GetSize()) {
		if err := c.grow(size); err != nil {
			return err
		}
	}
	return gpu.Outside(c.use.Hoist(encoder)).TryClearBuffer(c.pixels, 0, uint64(size.X*size.Y*pixelSize))
}

func (c *rasterCanvas) grow(size image.Point) error {
	bytes := size.X * size.Y * pixelSize
	if c.pixels != nil {
		bytes = max(bytes, int(c.pixels.GetSize()))
	}
	c.scope.Release()
	c.size = image.Pt(max(c.size.X, size.X), max(c.size.Y, size.Y))
	c.pixels = c.scope.Buffer("raster pixels", bytes, wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)
	const usage = wgpu.TextureUsageStorageBinding | wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopySrc
	c.depth = c.scope.Target("raster depth", c.size.X, c.size.Y, rasterDepthFormat, usage)
	c.hits = c.scope.Target("raster hits", c.size.X, c.size.Y, hitFormat, usage)
	c.tiles = c.scope.Target("raster tiles", int(gpu.Workgroups(c.size.X, instancing.HitTile)), int(gpu.Workgroups(c.size.Y, instancing.HitTile)), hitFormat, usage)
	err := c.scope.Err()
	if err != nil {
		c.scope.Release()
		*c = rasterCanvas{scope: c.scope}
	}
	return err
}
