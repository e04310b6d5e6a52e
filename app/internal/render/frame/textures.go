package frame

import (
	"cmp"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/gpu"
)

// The formats that passes hand each other.
const (
	DepthFormat    = wgpu.TextureFormatDepth32Float
	RadianceFormat = wgpu.TextureFormatRGBA16Float
	PictureFormat  = wgpu.TextureFormatRGBA8Unorm // of sRGB-encoded values
)

// The usual usages.
const (
	Drawn    = wgpu.TextureUsageTextureBinding | wgpu.TextureUsageRenderAttachment
	Computed = wgpu.TextureUsageTextureBinding | wgpu.TextureUsageStorageBinding
	Copied   = wgpu.TextureUsageCopySrc | wgpu.TextureUsageCopyDst
)

// Texture describes a texture that a pass asks for. Two that are equal are the same texture.
type Texture struct {
	Label  string
	Size   image.Point
	Format wgpu.TextureFormat
	Usage  wgpu.TextureUsage
	// Layers, if over 1, makes it an array. Levels is of mipmaps. Default: 1 of each.
	Layers, Levels int
	// Depth, if not 0, makes it 3D.
	Depth int
	// System is where its memory is reported. Default: [footprint.Targets].
	System footprint.System
}

// Radiance describes a texture of pre-exposed light, whose alpha is 1 on geometry and 0 on the sky.
func Radiance(label string, size image.Point) Texture {
	return Texture{Label: label, Size: size, Format: RadianceFormat, Usage: Drawn | Computed | Copied}
}

// Picture describes a texture of what is displayed.
func Picture(label string, size image.Point) Texture {
	return Texture{Label: label, Size: size, Format: PictureFormat, Usage: Drawn | Computed | Copied}
}

// ownedTexture is a texture in a scope of its own.
type ownedTexture struct {
	gpu.Target
	levels []gpu.Target // nil if it has only one
	scope  *footprint.Scope
	used   uint64 // the frame's number
}

func (t Texture) create(device *wgpu.Device) *ownedTexture {
	scope := footprint.NewScope(device, cmp.Or(t.System, footprint.Targets))
	dimension := wgpu.TextureDimension2D
	if t.Depth > 0 {
		dimension = wgpu.TextureDimension3D
	}
	texture := scope.Texture(wgpu.TextureDescriptor{
		Label: t.Label, Dimension: dimension, Format: t.Format, Usage: t.Usage, MipLevelCount: uint32(max(t.Levels, 1)),
		Size: wgpu.Extent3D{Width: uint32(t.Size.X), Height: uint32(t.Size.Y), DepthOrArrayLayers: uint32(max(t.Layers, t.Depth, 1))},
	})
	owned := &ownedTexture{Target: gpu.Target{Texture: texture, View: scope.View(texture, wgpu.TextureViewDescriptor{Label: t.Label})}, scope: scope}
	for level := range t.Levels {
		view := scope.View(texture, wgpu.TextureViewDescriptor{Label: t.Label, BaseMipLevel: uint32(level), MipLevelCount: 1})
		owned.levels = append(owned.levels, gpu.Target{Texture: texture, View: view})
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		Check(err)
	}
	return owned
}

// texturePool holds transient textures, by the size of the views that use them. Views are drawn one
// after another, so all of one size share a set.
type texturePool map[[2]image.Point]*textureSet

type textureSet struct {
	textures map[Texture]*ownedTexture
	used     uint64
}

const (
	// Few enough that dragging a window's corner does not pile up sets.
	idleFramesKept = 3
	// Long enough that a projector at the screen's edge does not have its textures made again and again.
	idleFramesKeptForDecals = 300
)

// Texture lends a transient texture until the view has been drawn. It holds whatever was last put there.
func (c *Context) Texture(v *View, description Texture) gpu.Target {
	return c.lend(v, description).Target
}

// Level returns one level of such a texture, whose description has Levels.
func (c *Context) Level(v *View, description Texture, level int) gpu.Target {
	return c.lend(v, description).levels[level]
}

// OrUnused returns a texture, or if that is zero, one texel of a kind: for a binding that the shader then leaves alone.
func (c *Context) OrUnused(v *View, t gpu.Target, kind Texture) gpu.Target {
	if t.View != nil {
		return t
	}
	kind.Label, kind.Size, kind.Usage = "unused "+kind.Label, image.Pt(1, 1), Computed
	return c.Texture(v, kind)
}

func (c *Context) lend(v *View, description Texture) *ownedTexture {
	key := [2]image.Point{v.Size, v.Rect.Size()}
	set := c.textures[key]
	if set == nil {
		set = &textureSet{textures: map[Texture]*ownedTexture{}}
		c.textures[key] = set
	}
	t := set.textures[description]
	if t == nil {
		t = description.create(c.Device)
		set.textures[description] = t
	}
	set.used, t.used = c.Number, c.Number
	return t
}

func (pool texturePool) dropIdle(now uint64) {
	for key, set := range pool {
		for description, t := range set.textures {
			waits := description.System == footprint.Decals && now-set.used < idleFramesKept && now-t.used < idleFramesKeptForDecals
			if now-t.used >= idleFramesKept && !waits {
				t.scope.Release()
				delete(set.textures, description)
			}
		}
		if len(set.textures) == 0 {
			delete(pool, key)
		}
	}
}
