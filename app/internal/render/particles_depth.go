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
	kept   *particlesgpu.Depth // nil until a view has been drawn

	scope  *gpu.Scope
	size   image.Point
	target gpu.Target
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

// source returns the view whose depth to keep, or nil: the first on the screen, or else the first of all.
func (d *particleDepth) source(rec *recording, chosen []*view) *view {
	if !d.wanted || len(chosen) == 0 || !rec.enabled(Particles) || rec.take.samples > 1 {
		return nil
	}
	return chosen[max(slices.IndexFunc(chosen, func(v *view) bool { return v.Target == nil }), 0)]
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
	return rec.encoder.TryCopyTextureToTexture(v.targets.depth.Texture.AsImageCopy(), d.target.Texture.AsImageCopy(),
		&wgpu.Extent3D{Width: uint32(d.size.X), Height: uint32(d.size.Y), DepthOrArrayLayers: 1})
}

// recordSolids fills the G-buffer. Mesh particles come after the depth is kept, or each would hide from
// itself the floor that it is about to meet.
func (r *Renderer) recordSolids(rec *recording, v *view) error {
	if v != r.particles.depth.source(rec, r.views.chosen) {
		return r.gbuffer.record(rec, v, placedRuns|swarmRuns)
	}
	if err := r.gbuffer.record(rec, v, placedRuns); err != nil {
		return err
	}
	if err := r.particles.depth.keep(rec, v); err != nil {
		return err
	}
	return r.gbuffer.record(rec, v, swarmRuns)
}
