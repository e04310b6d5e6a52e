package material

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/shared"
	"github.com/sconce3d/sconce/gpu"
)

// textureKey is an image and all that changes how it is stored.
type textureKey struct {
	image *image.NRGBA
	srgb  bool
	// seeThrough keeps the colour under transparent texels out of the smaller levels.
	seeThrough bool
}

type texture struct {
	scope *gpu.Scope
	view  *wgpu.TextureView
}

// textures holds the images and samplers that materials share.
type textures struct {
	scope    *gpu.Scope
	absent   *wgpu.TextureView // bound for a missing map, and never read
	uploaded shared.Table[textureKey, texture]
	samplers map[asset.Sampler]*wgpu.Sampler
	mipmaps  *mipmapper
}

func newTextures(scope *gpu.Scope) *textures {
	return &textures{
		scope:    scope,
		absent:   scope.Target("no map", 1, 1, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageTextureBinding).View,
		samplers: map[asset.Sampler]*wgpu.Sampler{},
		mipmaps:  newMipmapper(scope),
	}
}

func (t *textures) acquire(key textureKey) (*wgpu.TextureView, error) {
	held, err := t.uploaded.Acquire(key, func() (texture, error) {
		scope := gpu.NewScope(t.scope.Device())
		view, err := t.upload(scope, key)
		if err != nil {
			scope.Release()
		}
		return texture{scope, view}, err
	})
	return held.view, err
}

func (t *textures) drop(key textureKey) {
	t.uploaded.Drop(key, func(held texture) { held.scope.Release() })
}

func (t *textures) upload(scope *gpu.Scope, key textureKey) (*wgpu.TextureView, error) {
	bounds := key.image.Rect.Size()
	if most := int(scope.Device().GetLimits().MaxTextureDimension2D); min(bounds.X, bounds.Y) < 1 || max(bounds.X, bounds.Y) > most {
		return nil, fmt.Errorf("an image is %dx%d, and this GPU takes 1 to %d pixels a side", bounds.X, bounds.Y, most)
	}
	size := wgpu.Extent3D{Width: uint32(bounds.X), Height: uint32(bounds.Y), DepthOrArrayLayers: 1}
	format := wgpu.TextureFormatRGBA8Unorm
	if key.srgb {
		format = wgpu.TextureFormatRGBA8UnormSrgb
	}
	levels := scope.Texture(wgpu.TextureDescriptor{
		Label: "map", Size: size, Format: format, MipLevelCount: uint32(bits.Len32(max(size.Width, size.Height))),
		Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst | wgpu.TextureUsageRenderAttachment,
	})
	view := scope.View(levels, wgpu.TextureViewDescriptor{})
	if err := scope.Err(); err != nil {
		return nil, err
	}
	queue := scope.Device().GetQueue()
	defer queue.Release()
	layout := wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(key.image.Stride), RowsPerImage: size.Height}
	if err := queue.TryWriteTexture(levels.AsImageCopy(), key.image.Pix, &layout, &size); err != nil {
		return nil, err
	}
	return view, t.mipmaps.fill(levels, key.seeThrough)
}

func (t *textures) sampler(s asset.Sampler) *wgpu.Sampler {
	if made, ok := t.samplers[s]; ok {
		return made
	}
	wraps := map[asset.Wrap]wgpu.AddressMode{
		asset.Repeat: wgpu.AddressModeRepeat, asset.Clamp: wgpu.AddressModeClampToEdge, asset.Mirror: wgpu.AddressModeMirrorRepeat,
	}
	filters := map[bool]wgpu.FilterMode{false: wgpu.FilterModeLinear, true: wgpu.FilterModeNearest}
	d := wgpu.SamplerDescriptor{
		Label: "map", AddressModeU: wraps[s.WrapU], AddressModeV: wraps[s.WrapV],
		MagFilter: filters[s.NearestMag], MinFilter: filters[s.NearestMin], MipmapFilter: wgpu.MipmapFilterModeLinear,
	}
	switch {
	case s.NoMipmaps:
		// Above 0, so that minifying is still told from magnifying, and rounded to the first level.
		d.MipmapFilter, d.LodMaxClamp = wgpu.MipmapFilterModeNearest, 0.25
	case s.NearestMip:
		d.MipmapFilter = wgpu.MipmapFilterModeNearest
	case !s.NearestMag && !s.NearestMin:
		d.MaxAnisotropy = 8
	}
	t.samplers[s] = t.scope.Sampler(d)
	return t.samplers[s]
}
