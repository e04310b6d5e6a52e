package render

import (
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

// particleDepth keeps the first view's depth for the next frame's particles to collide with.
type particleDepth struct {
	wanted bool
	source *view               // whose depth to keep in this frame, or nil
	kept   *particlesgpu.Depth // nil until a view has been drawn

	scope  *gpu.Scope
	size   image.Point
	target gpu.Target
}

func newParticleDepth(scope *gpu.Scope) *particleDepth {
	d := &particleDepth{scope: gpu.NewScope(scope.Device())}
	scope.Adopt(d.scope)
	return d
}

func (d *particleDepth) want(systems map[particles.GUID]*particleSystem) {
	d.wanted = false
	for _, system := range systems {
		d.wanted = d.wanted || system.needsDepth
	}
	if !d.wanted {
		d.scope.Release()
		d.kept = nil
	}
}

// choose picks the source: the first view on the screen, or else the first of all.
func (d *particleDepth) choose(rec *recording, chosen []*view) {
	if d.source = nil; d.wanted && len(chosen) > 0 && rec.enabled(Particles) && rec.take.samples <= 1 {
		d.source = chosen[max(slices.IndexFunc(chosen, func(v *view) bool { return v.Target == nil }), 0)]
	}
}

func (d *particleDepth) keep(rec *recording, v *view) error {
	if size := v.Rect.Size(); d.kept == nil || size != d.size {
		d.scope.Release()
		d.target = d.scope.Target("particle depth", size.X, size.Y, depthFormat, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopyDst)
		if err := d.scope.Err(); err != nil {
			d.kept = nil
			return err
		}
		d.size, d.kept = size, &particlesgpu.Depth{Texture: d.target.View}
	}
	d.kept.View = v.camera
	return rec.encoder.TryCopyTextureToTexture(v.targets.depth(rec).Texture.AsImageCopy(), d.target.Texture.AsImageCopy(),
		&wgpu.Extent3D{Width: uint32(d.size.X), Height: uint32(d.size.Y), DepthOrArrayLayers: 1})
}
