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
	scope *footprint.Scope
	used  uint64 // the frame's number
}

func (t Texture) create(device *wgpu.Device) *ownedTexture {
	scope := footprint.NewScope(device, cmp.Or(t.System, footprint.Targets))
	target := scope.Target(t.Label, t.Size.X, t.Size.Y, t.Format, t.Usage)
	if err := scope.Err(); err != nil {
		scope.Release()
		Check(err)
	}
	return &ownedTexture{Target: target, scope: scope}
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
	return t.Target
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
