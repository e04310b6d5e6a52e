package decal

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// paintIn reports whether a view sees a visible decal, and whether one of those misses some object.
func (p *Pass) paintIn(v *frame.View) (painted, choosy bool) {
	var reachingAll decalfx.Layers // the last that was found to
	for projector := range p.scene.Effects.Paints() {
		if projector.Receivers() == reachingAll || !v.Volume.Frustum.TouchesBox(projector.WorldFromShape) {
			continue
		}
		if reachingAll = projector.Receivers(); !p.scene.World.AllIn(reachingAll) {
			return true, true
		}
	}
	return reachingAll != 0, false
}

// Paint returns a G-buffer with the visible decals laid over it, in compute: once a pixel, and with no
// material compiled again for it. Blended surfaces and captures paint themselves as they are drawn.
func (p *Pass) Paint(c *frame.Context, v *frame.View, plan *Plan, g gbuffer.GBuffer) gbuffer.GBuffer {
	if !plan.Painted {
		return g
	}
	core, extra := gbuffer.Texture("painted core", v), gbuffer.Texture("painted extra", v)
	core.System, extra.System = footprint.Decals, footprint.Decals
	painted, name, labels := g, "paint, labelled", g.Labels
	painted.Core, painted.Extra = c.Texture(v, core), c.Texture(v, extra)
	if !plan.Labelled {
		name, labels = "paint", g.Core // any texture of words will do, as it is not read
	}
	pipeline := p.scene.HookedCompute(name, func(scope *gpu.Scope) *wgpu.ComputePipeline {
		source := wgsl.Join(
			wgsl.Const("LABELLED", plan.Labelled), p.scene.Effects.Shader(wgsl.Slot{Group: 2}),
			material.SurfaceShader(), material.DecalSurfaceShader(), gbuffer.ReadShader(), wgsl.Embedded(shaders, "paint.wgsl"))
		return scope.ComputePipeline(scope.Shader(name, source), "paint", p.scene.Layouts.View, p.paint, p.scene.Layouts.Decals)
	})
	pass := c.Compute("paint", v.Group, g.Bind(c, p.paint, labels, painted.Core, painted.Extra), p.scene.BindDecals(c, plan.Buffer))
	frame.Dispatch(pass, pipeline, v.Size)
	return painted
}
