package shadowatlasgpu

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

const floatFormat = wgpu.TextureFormatR32Float

// extent is how much of the atlas a texture holds. One layer is the dynamic half.
type extent struct {
	size   image.Point
	layers int
}

type texture struct {
	extent
	float  bool
	scope  *gpu.Scope
	handle *wgpu.Texture
	whole  *wgpu.TextureView
	halves [2]*wgpu.TextureView
}

func newTexture(scope *gpu.Scope, e extent, float bool) texture {
	d := wgpu.TextureDescriptor{
		Label: "shadow atlas", Format: format, Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageRenderAttachment,
		Size: wgpu.Extent3D{Width: uint32(e.size.X), Height: uint32(e.size.Y), DepthOrArrayLayers: uint32(e.layers)},
	}
	if float {
		// An attachment can be zeroed at once, where other textures are filled by many small copies.
		d.Format, d.Usage = floatFormat, d.Usage|wgpu.TextureUsageStorageBinding|wgpu.TextureUsageCopySrc|wgpu.TextureUsageCopyDst
	}
	t := texture{extent: e, float: float, scope: scope, handle: scope.Texture(d)}
	t.whole = scope.View(t.handle, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2DArray})
	for half := range t.halves {
		t.halves[half] = scope.View(t.handle, wgpu.TextureViewDescriptor{Dimension: wgpu.TextureViewDimension2D, BaseArrayLayer: t.layer(shadowatlas.Half(half)), ArrayLayerCount: 1})
	}
	return t
}

func (t *texture) layer(half shadowatlas.Half) uint32 { return uint32(min(int(half), t.layers-1)) }

func (t *texture) release(a *Atlas) {
	if t.scope != nil && t.scope != a.scope {
		t.scope.Release()
	}
}

// restoredFrom returns what a pass that writes a half may bind as the static one.
func (a *Atlas) restoredFrom(half shadowatlas.Half) *wgpu.TextureView {
	if half == shadowatlas.Static || a.texture.layers == 1 {
		return a.none.halves[shadowatlas.Static]
	}
	return a.texture.halves[shadowatlas.Static]
}

// needed returns what the texture has to hold for some draws. Lamps' tiles come and go, so the first
// takes all there is, and no later frame waits for memory.
func (a *Atlas) needed(draws []shadowatlas.Draw) extent {
	e := a.texture.extent
	for i := range draws {
		d := &draws[i]
		if !d.Sun {
			return extent{a.fullSize, 2}
		}
		step := max(a.fullSize.X/8, 2*d.Viewport.Dy()) // its whole tile, which has two rows of cascades
		e.size.X = max(e.size.X, step*int(gpu.Workgroups(d.Viewport.Max.X, step)))
		e.size.Y = max(e.size.Y, step*int(gpu.Workgroups(d.Viewport.Max.Y, step)))
		if d.Half == shadowatlas.Static {
			e.layers = 2
		}
	}
	return e
}

// fit gives the atlas a texture of the right kind that holds the draws, and keeps what the last one of that kind had.
func (a *Atlas) fit(encoder *wgpu.CommandEncoder, draws []shadowatlas.Draw) error {
	old, e := a.texture, a.needed(draws)
	if e == old.extent && old.float == a.Computed {
		return nil
	}
	scope := gpu.NewScope(a.scope.Device())
	grown := newTexture(scope, e, a.Computed)
	if err := scope.Err(); err != nil {
		scope.Release()
		return err
	}
	a.texture = grown
	defer old.release(a)
	if old.handle == a.none.handle || old.float != grown.float {
		return nil
	}
	for half := shadowatlas.Half(2 - old.layers); half <= shadowatlas.Dynamic; half++ {
		if err := a.carry(encoder, &old, half); err != nil {
			return err
		}
	}
	return nil
}

func (a *Atlas) carry(encoder *wgpu.CommandEncoder, old *texture, half shadowatlas.Half) error {
	if !old.float {
		return a.resetter.copy(a, encoder, old, half)
	}
	from, to := old.handle.AsImageCopy(), a.texture.handle.AsImageCopy()
	from.Origin.Z, to.Origin.Z = old.layer(half), a.texture.layer(half)
	return gpu.Outside(encoder).TryCopyTextureToTexture(from, to, &wgpu.Extent3D{Width: uint32(old.size.X), Height: uint32(old.size.Y), DepthOrArrayLayers: 1})
}
