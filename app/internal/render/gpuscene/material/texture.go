package material

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/mipmap"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu"
)

// textureKey is an image, a compressed one or a target, and all that changes how it is stored.
type textureKey struct {
	image      *image.NRGBA
	compressed *asset.CompressedImage
	target     *asset.Target
	use        mipmap.Use
}

// mapKey returns the key of one of a material's maps.
func mapKey(m *asset.Material, source *asset.Map, srgb bool) textureKey {
	if source.Target != nil {
		return targetKey(source.Target)
	}
	if c := source.Compressed; c != nil && c.Thumbnail == source.Image {
		return textureKey{compressed: c, use: useOf(m, source, srgb)}
	}
	return textureKey{image: source.Image, use: useOf(m, source, srgb)}
}

func targetKey(target *asset.Target) textureKey {
	return textureKey{target: target, use: mipmap.Use{SRGB: true}}
}

// TargetFormat is that of a target's texture. It holds linear colours, as an sRGB texture cannot be stored to.
const TargetFormat = wgpu.TextureFormatRGBA16Float

// Texture is a map on the GPU.
type Texture struct {
	gpu.Target
	// Levels has a view of each level of a target's texture, to store to.
	Levels []gpu.Target

	mipmaps mipmaps
	scope   *gpu.Scope
}

// textures holds the images and samplers that materials share.
type textures struct {
	scope       *gpu.Scope
	absent      *wgpu.TextureView // bound for a missing map, and never read
	uploaded    shared.Table[textureKey, *Texture]
	latest      shared.Latest[image.NRGBA]
	samplers    map[asset.Sampler]*wgpu.Sampler
	anisotropic bool
	mipmaps     *mipmapper
	uploads     *uploads
	takesBC7    bool
}

func newTextures(scope *gpu.Scope, uploads *uploads) *textures {
	return &textures{
		scope:    scope,
		absent:   scope.Target("no map", 1, 1, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageTextureBinding).View,
		samplers: map[asset.Sampler]*wgpu.Sampler{},
		mipmaps:  newMipmapper(scope),
		uploads:  uploads,
		takesBC7: gpu.HasFeature(scope.Device(), wgpu.FeatureNameTextureCompressionBC),
	}
}

func (t *textures) acquire(key textureKey) (*Texture, error) {
	return t.uploaded.Acquire(key, func() (*Texture, error) {
		texture := &Texture{scope: gpu.NewScope(t.scope.Device())}
		err := t.fill(texture, key)
		if err != nil {
			texture.scope.Release()
		}
		return texture, err
	})
}

func (t *textures) drop(key textureKey) {
	t.uploaded.Drop(key, func(texture *Texture) { texture.scope.Release() })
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
	case t.anisotropic && !s.NearestMag && !s.NearestMin:
		d.MaxAnisotropy = 8
	}
	t.samplers[s] = t.scope.Sampler(d)
	return t.samplers[s]
}
