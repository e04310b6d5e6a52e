package render

import (
	"cmp"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// paintPass lays visible decals over the G-buffer, in compute: once a pixel, and with no material
// compiled again for it. Blended surfaces and captures paint themselves as they are drawn.
type paintPass struct {
	scene  *scene
	groups []*wgpu.BindGroupLayout
}

// paintTargets are part of [decalTargets]. No shader may both read and write the G-buffer, so these
// are copied over it.
type paintTargets struct {
	core, extra gpu.Target
	group       *wgpu.BindGroup
}

const paintDecalGroup, paintGroup = 2, 3

func newPaintPass(scope *gpu.Scope, s *scene, view, gbuffer *wgpu.BindGroupLayout) *paintPass {
	const flat = wgpu.TextureViewDimension2D
	written := gpu.WritableTexture(gbufferFormat, flat)
	own := scope.Layout("paint", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Texture(wgpu.TextureSampleTypeUint, flat), written, written))
	return &paintPass{s, []*wgpu.BindGroupLayout{view, gbuffer, s.decalLayout, own}}
}

// paintIn reports whether a view sees a visible decal, and whether one of those misses some object.
func (s *scene) paintIn(v *view) (painted, choosy bool) {
	if !s.effects.painting {
		return false, false
	}
	var reachingAll decalfx.Layers // the last that was found to
	for i := range s.effects.frame.Projectors {
		p := &s.effects.frame.Projectors[i]
		if p.Receivers() == reachingAll || !v.volume.Frustum.TouchesBox(p.WorldFromShape) || !paints(p) {
			continue
		}
		if reachingAll = p.Receivers(); !s.World.AllIn(reachingAll) {
			return true, true
		}
	}
	return reachingAll != 0, false
}

func (p *paintPass) pipeline() (*wgpu.ComputePipeline, error) {
	h := &p.scene.hooked
	if h.paint == nil {
		source := wgsl.Join(
			wgsl.Const("TILE", uint32(deferredTile)), wgsl.Const("PAINT_GROUP", uint32(paintGroup)),
			viewShader(), p.scene.effects.Shader(wgsl.Slot{Group: paintDecalGroup}), material.SurfaceShader(), material.DecalSurfaceShader(),
			wgsl.Embedded(shaders, "gbuffer_layout.wgsl", "gbuffer_read.wgsl", "gbuffer_paint.wgsl"))
		h.paint = h.paintScope.ComputePipeline(h.paintScope.Shader("paint", source), "paint", p.groups...)
	}
	return h.paint, h.paintScope.Err()
}

func (p *paintPass) record(rec *recording, v *view) error {
	if !v.decals.painted {
		return nil
	}
	const usage = wgpu.TextureUsageStorageBinding | wgpu.TextureUsageCopySrc
	targets := &v.targets.decals
	t := &targets.paint
	core, extra := targets.get(&t.core, "painted core", gbufferFormat, usage), targets.get(&t.extra, "painted extra", gbufferFormat, usage)
	if t.group == nil {
		t.group = targets.scope.BindGroup("paint", p.groups[paintGroup], gpu.Entries(0, gpu.Bind(targets.objectLabels()), gpu.Bind(core), gpu.Bind(extra)))
	}
	pipeline, pipelineErr := p.pipeline()
	decals, decalsErr := v.decals.group(p.scene)
	if err := cmp.Or(targets.scope.Err(), pipelineErr, decalsErr); err != nil {
		return err
	}
	pass := rec.timer.Compute(rec.encoder, "paint")
	for i, group := range [...]*wgpu.BindGroup{v.group, v.targets.group, decals, t.group} {
		pass.SetBindGroup(uint32(i), group, nil)
	}
	dispatchOver(pass, pipeline, v.Rect.Size())
	gpu.End(pass)
	size := wgpu.Extent3D{Width: uint32(v.Rect.Dx()), Height: uint32(v.Rect.Dy()), DepthOrArrayLayers: 1}
	return cmp.Or(
		rec.encoder.TryCopyTextureToTexture(t.core.Texture.AsImageCopy(), v.targets.core.Texture.AsImageCopy(), &size),
		rec.encoder.TryCopyTextureToTexture(t.extra.Texture.AsImageCopy(), v.targets.extra.Texture.AsImageCopy(), &size))
}
