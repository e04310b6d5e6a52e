package ui

import (
	"image"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"
	"golang.org/x/image/draw"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu"
)

const sheetUsage = wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst

// sheet is a texture that quads show: a page of glyphs, an image or a view's target.
type sheet struct {
	gpu.Target
	group gpu.Group
}

// uploader writes to textures, and counts the bytes.
type uploader struct {
	queue *wgpu.Queue
	bytes int
}

func (u *uploader) write(texture *wgpu.Texture, level uint32, to image.Rectangle, texels []byte, stride int) error {
	u.bytes += len(texels)
	return u.queue.TryWriteTexture(
		&wgpu.TexelCopyTextureInfo{
			Texture: texture, MipLevel: level, Origin: wgpu.Origin3D{X: uint32(to.Min.X), Y: uint32(to.Min.Y)}, Aspect: wgpu.TextureAspectAll,
		},
		texels, &wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(stride), RowsPerImage: uint32(to.Dy())},
		&wgpu.Extent3D{Width: uint32(to.Dx()), Height: uint32(to.Dy()), DepthOrArrayLayers: 1})
}

// pictureKey is an image or a target.
type pictureKey struct {
	image  *image.NRGBA
	target *asset.Target
}

type picture struct {
	sheet
	scope      *gpu.Scope
	idleFrames int
	stale      bool // its image has been updated
}

func (p *picture) release() {
	p.group.Release()
	p.scope.Release()
}

// UpdateImages gives images other pixels, of the same size, from when they are next drawn.
func (p *Painter) UpdateImages(updates *shared.Latest[image.NRGBA]) {
	p.latest.Sweep()
	p.latest.Merge(updates)
	for source := range updates.All() {
		if found := p.pictures[pictureKey{image: source}]; found != nil {
			found.stale = true
		}
	}
}

func (p *Painter) picture(key pictureKey) (*picture, error) {
	found := p.pictures[key]
	if found == nil {
		found = &picture{scope: gpu.NewScope(p.scope.Device())}
		found.stale, p.pictures[key] = key.image != nil, found
	}
	if found.stale {
		if err := found.upload(&p.uploader, p.latest.Of(key.image)); err != nil {
			found.release()
			delete(p.pictures, key)
			return nil, err
		}
	}
	found.idleFrames, found.stale = 0, false
	return found, nil
}

// upload stores an image premultiplied, which keeps the colour under clear pixels out of its edges.
// Levels that are too large for the GPU are left out: no screen could show them.
func (p *picture) upload(up *uploader, source *image.NRGBA) error {
	level := image.NewRGBA(image.Rectangle{Max: source.Rect.Size()})
	draw.Draw(level, level.Rect, source, source.Rect.Min, draw.Src)
	side := func() int { return max(level.Rect.Dx(), level.Rect.Dy()) }
	for side() > int(p.scope.Device().GetLimits().MaxTextureDimension2D) {
		level = halve(level)
	}
	levels := uint32(bits.Len(uint(side())))
	if p.Texture == nil {
		p.Texture = p.scope.Texture(wgpu.TextureDescriptor{
			Label: "ui image", Format: wgpu.TextureFormatRGBA8Unorm, Usage: sheetUsage, MipLevelCount: levels,
			Size: wgpu.Extent3D{Width: uint32(level.Rect.Dx()), Height: uint32(level.Rect.Dy())},
		})
		p.View = p.scope.View(p.Texture, wgpu.TextureViewDescriptor{})
	}
	err := p.scope.Err()
	for i := uint32(0); i < levels && err == nil; i, level = i+1, halve(level) {
		err = up.write(p.Texture, i, level.Rect, level.Pix, level.Stride)
	}
	return err
}

func halve(large *image.RGBA) *image.RGBA {
	small := image.NewRGBA(image.Rect(0, 0, max(large.Rect.Dx()/2, 1), max(large.Rect.Dy()/2, 1)))
	draw.ApproxBiLinear.Scale(small, small.Rect, large, large.Rect, draw.Src, nil)
	return small
}
