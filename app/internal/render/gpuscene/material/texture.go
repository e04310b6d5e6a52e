package material

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu"
)

// textureKey is an image or a target, and all that changes how it is stored.
type textureKey struct {
	image  *image.NRGBA
	target *asset.Target
	srgb   bool
	// seeThrough keeps the colour under transparent texels out of the smaller levels.
	seeThrough bool
}

// mapKey returns the key of one of a material's maps.
func mapKey(m *asset.Material, source *asset.Map, srgb bool) textureKey {
	if source.Target != nil {
		return targetKey(source.Target)
	}
	return textureKey{image: source.Image, srgb: srgb, seeThrough: source == &m.BaseColorMap && m.AlphaMode != asset.Opaque}
}

func targetKey(target *asset.Target) textureKey { return textureKey{target: target, srgb: true} }

// Texture is a map on the GPU.
type Texture struct {
	gpu.Target
	Mipmaps
	scope *gpu.Scope
}

// textures holds the images and samplers that materials share.
type textures struct {
	scope    *gpu.Scope
	absent   *wgpu.TextureView // bound for a missing map, and never read
	uploaded shared.Table[textureKey, *Texture]
	samplers map[asset.Sampler]*wgpu.Sampler
	mipmaps  *mipmapper
	uploads  *uploads
}

func newTextures(scope *gpu.Scope, uploads *uploads) *textures {
	return &textures{
		scope:    scope,
		absent:   scope.Target("no map", 1, 1, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageTextureBinding).View,
		samplers: map[asset.Sampler]*wgpu.Sampler{},
		mipmaps:  newMipmapper(scope),
		uploads:  uploads,
	}
}

func (t *textures) acquire(key textureKey) (*Texture, error) {
	return t.uploaded.Acquire(key, func() (*Texture, error) {
		texture := &Texture{scope: gpu.NewScope(t.scope.Device())}
		err := t.create(texture, key)
		if err == nil && key.image != nil {
			err = t.uploads.image(texture, key.image)
		}
		if err != nil {
			texture.scope.Release()
		}
		return texture, err
	})
}

func (t *textures) drop(key textureKey) {
	t.uploaded.Drop(key, func(texture *Texture) { texture.scope.Release() })
}

func (t *textures) create(texture *Texture, key textureKey) (err error) {
	var what string
	var size image.Point
	if key.target != nil {
		what, size = fmt.Sprintf("target %q", key.target.Name), image.Pt(key.target.Width, key.target.Height)
		if err := limits.CheckPicture(size.X, size.Y); err != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
	} else {
		what, size = "an image", key.image.Rect.Size()
	}
	if most := int(t.scope.Device().GetLimits().MaxTextureDimension2D); min(size.X, size.Y) < 1 || max(size.X, size.Y) > most {
		return fmt.Errorf("%s is %dx%d, and this GPU takes 1 to %d pixels a side", what, size.X, size.Y, most)
	}
	format := wgpu.TextureFormatRGBA8Unorm
	if key.srgb {
		format = wgpu.TextureFormatRGBA8UnormSrgb
	}
	texture.Texture = texture.scope.Texture(wgpu.TextureDescriptor{
		Label: "map", Size: wgpu.Extent3D{Width: uint32(size.X), Height: uint32(size.Y)}, Format: format,
		MipLevelCount: uint32(bits.Len(uint(max(size.X, size.Y)))),
		Usage:         wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst | wgpu.TextureUsageRenderAttachment,
	})
	texture.View = texture.scope.View(texture.Texture, wgpu.TextureViewDescriptor{})
	if err := texture.scope.Err(); err != nil {
		return err
	}
	texture.Mipmaps, err = t.mipmaps.prepare(texture.scope, texture.Texture, key.seeThrough)
	return err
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
