package shadow

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// newDepthPass returns the pass that draws casters into an atlas of depth.
func newDepthPass(scope *gpu.Scope, scene *gpuscene.Scene) *gpuscene.SurfacePass {
	s := scene.NewSurfacePass(scope, "shadow", casterShader("hardware.wgsl"), shadowatlas.CasterShader(frame.ViewGroup))
	s.Groups[frame.ViewGroup], s.Depth = scene.Atlas.CasterLayout(), *shadowatlasgpu.DepthState()
	s.Amend = func(variant material.Variant, d *wgpu.RenderPipelineDescriptor) {
		if variant.Holed() {
			return
		}
		switch d.Fragment = nil; {
		case variant.Shaped():
		case variant.Smooth():
			d.Vertex.EntryPoint, d.Vertex.Buffers = "coarse", geometry.Layouts()[:2]
		default:
			d.Vertex.EntryPoint, d.Vertex.Buffers = "whole", geometry.Layouts()[:1]
		}
	}
	return s
}

// newCanvasPass returns the one that adds to a computed atlas what only the hardware can draw.
func newCanvasPass(scope *gpu.Scope, scene *gpuscene.Scene) *gpuscene.SurfacePass {
	s := scene.NewSurfacePass(scope, "shadow", casterShader("hardware.wgsl"), wgsl.Embedded(shaders, "canvas.wgsl"), shadowatlas.CanvasShader(frame.ViewGroup))
	s.Groups[frame.ViewGroup], s.Depth = scene.Atlas.CanvasLayout(), wgpu.DepthStencilState{}
	s.Amend = func(_ material.Variant, d *wgpu.RenderPipelineDescriptor) {
		d.Fragment.EntryPoint, d.Fragment.Targets = "on_canvas", shadowatlasgpu.CanvasTargets()
	}
	return s
}

// hardwareHost returns the callbacks that draw the listed runs, and the other casters, with the hardware's
// rasteriser.
func (p *Pass) hardwareHost(c *frame.Context, surfaces *gpuscene.SurfacePass, draws []shadowatlas.Draw, others OtherCasters) shadowatlasgpu.Host {
	group := p.scene.BindVisible(c, p.visible, p.scene.Effects.Decals)
	var painter gpuscene.Painter
	begin := func(pass *wgpu.RenderPassEncoder) {
		pass.SetBindGroup(gpuscene.VisibleGroup, group, nil)
		painter = surfaces.Begin(pass)
	}
	draw := func(pass *wgpu.RenderPassEncoder, index int) {
		for _, run := range p.runsOf(&draws[index]) {
			painter.Use(run.Key, world.MaterialOf(run.Run))
			c.Counters.DrawCalls += p.visible.Draw(pass, p.rows[index], run.Run)
		}
		if others != nil && others(c, pass, &draws[index]) {
			begin(pass)
		}
	}
	return shadowatlasgpu.Host{
		Group: frame.ViewGroup, Begin: begin,
		Draw: func(pass *wgpu.RenderPassEncoder, index int) error { return frame.Try(func() { draw(pass, index) }) },
	}
}
