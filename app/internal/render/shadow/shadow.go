// Package shadow renews the shadow atlas for all views: one cull for all tiles, and a render pass for each half.
package shadow

import (
	"embed"
	"math"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

//go:embed *.wgsl
var shaders embed.FS

func slideShader() wgsl.Source {
	return wgsl.Join(geometry.CurveShader(), wgsl.Embedded(shaders, "slide.wgsl"))
}

// Pass draws shadows.
type Pass struct {
	// Stats says how full the atlas was in the last frame.
	Stats shadowatlas.Stats

	scene    *gpuscene.Scene
	surfaces *gpuscene.SurfacePass
	visible  *instancinggpu.List

	// Reused.
	shadows gpuscene.Shadows
	views   []shadowatlas.View
	volumes []instancing.View
	rows    []int                                  // each draw's place among the volumes
	runs    [2][bothKinds + 1][]gpuscene.MergedRun // for lamps and suns, by the kinds of caster
}

// OtherCasters adds what is not an instance to a draw, and reports whether it has replaced the pass's state.
type OtherCasters func(*frame.Context, *wgpu.RenderPassEncoder, *shadowatlas.Draw) bool

const bothKinds = shadowatlas.Stills | shadowatlas.Movers

const (
	forLamps = iota
	forSuns
)

// New returns the pass. Call it within [frame.Try].
func New(scope *gpu.Scope, scene *gpuscene.Scene) *Pass {
	s := scene.NewSurfacePass(scope, "shadow", wgsl.Embedded(shaders, "shadow.wgsl"), shadowatlas.CasterShader(frame.ViewGroup), slideShader())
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
	return &Pass{scene: scene, surfaces: s, visible: frame.Must(scene.Culler.NewList()), shadows: gpuscene.Shadows{}}
}

// Draw plans the views' shadows, and draws the tiles that have changed. The result is valid until the next call.
func (p *Pass) Draw(c *frame.Context, views []*frame.View, casters shadowatlas.Frame, others OtherCasters) gpuscene.Shadows {
	plan := p.plan(c, views, casters)
	clear(p.shadows)
	for i, v := range views {
		p.shadows[v] = frame.Keep(v, footprint.Shadows, func(scope *gpu.Scope) *shadowatlasgpu.View {
			return frame.Own(scope, frame.Must(p.scene.Atlas.NewView()))
		})
		frame.Check(p.shadows[v].Set(plan.Suns[i]))
	}
	if p.Stats, c.Counters.ShadowTilesDrawn = plan.Stats, len(plan.Draws); len(plan.Draws) > 0 {
		p.drawTiles(c, plan, others)
	}
	return p.shadows
}

func (p *Pass) plan(c *frame.Context, views []*frame.View, casters shadowatlas.Frame) *shadowatlas.Plan {
	p.views = p.views[:0]
	for _, v := range views {
		p.views = append(p.views, shadowatlas.View{ID: uint64(v.ID), Camera: v.Steady, Height: resolvedHeight(v)})
	}
	casters.Views, casters.Redraw = p.views, !c.Enabled(command.ShadowCache)
	if !c.Enabled(command.Shadows) {
		casters.Scene = asset.Box{}
	}
	return p.scene.PlanShadows(c, casters)
}

// resolvedHeight counts a small view's samples as pixels. Otherwise sunlit edges would bleed over whole pixels.
func resolvedHeight(v *frame.View) int {
	const enough = 720
	return max(v.Rect.Dy(), min(int(float64(v.Size.Y)*math.Exp2(-float64(v.MipBias))), enough))
}

func (p *Pass) drawTiles(c *frame.Context, plan *shadowatlas.Plan, others OtherCasters) {
	group := p.cull(c, plan.Draws)
	var painter gpuscene.Painter
	begin := func(pass *wgpu.RenderPassEncoder) {
		pass.SetBindGroup(gpuscene.VisibleGroup, group, nil)
		painter = p.surfaces.Begin(pass)
	}
	draw := func(pass *wgpu.RenderPassEncoder, index int) {
		for _, run := range p.runsOf(&plan.Draws[index]) {
			painter.Use(run.Key, world.MaterialOf(run.Run))
			c.Counters.DrawCalls += p.visible.Draw(pass, p.rows[index], run.Run)
		}
		if others(c, pass, &plan.Draws[index]) {
			begin(pass)
		}
	}
	frame.Check(p.scene.Atlas.Record(c.Encoder, c.Timer, plan, shadowatlasgpu.Host{
		Group: frame.ViewGroup, Begin: begin,
		Draw: func(pass *wgpu.RenderPassEncoder, index int) error { return frame.Try(func() { draw(pass, index) }) },
	}))
}
