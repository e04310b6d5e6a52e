// Package forward lights blended surfaces, and what effects have faded, and draws them over the rest, from far to near.
package forward

import (
	"embed"
	"iter"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass draws blended surfaces.
type Pass struct {
	scene   *gpuscene.Scene
	scope   *gpu.Scope
	byKind  map[kind]*gpuscene.SurfacePass
	nearest *gpuscene.SurfacePass
	sorted  []world.Blended // reused
}

type kind struct {
	sizes  lights.Needs
	layers int
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene) *Pass {
	return &Pass{scene: scene, scope: scope, byKind: map[kind]*gpuscene.SurfacePass{}}
}

// surfaces returns the pipelines for the sizes that the scene's lights have, over some layers.
func (p *Pass) surfaces(layers int) *gpuscene.SurfacePass {
	sizes := p.scene.Lights.Needs() & lights.SizeNeeds
	if s := p.byKind[kind{sizes, layers}]; s != nil {
		return s
	}
	s := p.scene.NewSurfacePass(p.scope, "forward", wgsl.Embedded(shaders, "forward.wgsl"), frame.Shader(), shading.ShaderFor(gpuscene.ShadingGroup, lights.AllNeeds|sizes))
	s.Groups = append(s.Groups, p.scene.Layouts.Shading)
	s.Depth.DepthWriteEnabled, s.Depth.DepthCompare = wgpu.OptionalBoolFalse, wgpu.CompareFunctionGreaterEqual
	s.Targets = func(variant material.Variant) []wgpu.ColorTargetState {
		return frame.BlendOver(layers, variant.Unlit())
	}
	p.byKind[kind{sizes, layers}] = s
	return s
}

// Draw blends over lit, and returns it. If painted, the surfaces lay visible decals over themselves. In a
// view that traces reflections, it also returns the nearest of them.
func (p *Pass) Draw(c *frame.Context, v *frame.View, visible *gpuscene.Visible, depth *gbuffer.Depth, lights gpuscene.Lights, painted bool, lit frame.Lit) (_ frame.Lit, nearest gbuffer.Layer) {
	if v.Debug != command.DebugNone || !v.Runs(command.PassForward) {
		return lit, nearest
	}
	p.sorted = p.scene.World.AppendBlended(p.sorted[:0], visible.Volume, v.Eye, &visible.BlendedLODs)
	if len(p.sorted) == 0 && !slices.ContainsFunc(visible.Runs(), blendedSwarm) {
		return lit, nearest
	}
	layers, opaque := lit.Layers(), depth.CopyToTexture(c)
	p.drawSorted(c, c.Render("forward", frame.TestDepth(opaque), layers...), p.surfaces(len(layers)), v, visible, lights, painted)
	if c.Gathers(&v.View) && p.scene.World.HasGlossyBlends() {
		nearest = p.drawNearest(c, v, visible, opaque, lights, painted)
	}
	return lit, nearest
}

// drawSorted draws them in a pass, which it ends.
func (p *Pass) drawSorted(c *frame.Context, pass *wgpu.RenderPassEncoder, surfaces *gpuscene.SurfacePass, v *frame.View, visible *gpuscene.Visible, lights gpuscene.Lights, painted bool) {
	defer gpu.End(pass)
	painter := surfaces.Begin(pass)
	frame.SetGroups(pass, v.Group, visible.Group)
	pass.SetBindGroup(gpuscene.ShadingGroup, lights.Group, nil)
	for _, b := range p.sorted {
		for key := range sides(b.Variant, b.Mirrored, painted) {
			painter.Use(key, b.Material)
			pass.DrawIndexed(b.Range.IndexCount, 1, b.Range.FirstIndex, b.Range.BaseVertex, b.Slot)
			c.Counters.DrawCalls++
		}
	}
	for _, run := range visible.Runs() {
		if !blendedSwarm(run) {
			continue
		}
		for key := range sides(material.Variant(run.Pipeline), run.Mirrored, painted) {
			painter.Use(key, world.MaterialOf(run))
			c.Counters.DrawCalls += visible.Draw(pass, instancinggpu.Early, run)
		}
	}
}

// blendedSwarm reports whether a run has blended instances that the CPU cannot sort, as only the GPU knows their places.
func blendedSwarm(run instancing.Run) bool {
	variant := material.Variant(run.Pipeline)
	return world.InSwarm(run) && (variant.Blended() || variant.Fading())
}

// sides yields the pipeline of each draw that a blended surface takes: its inside if that shows, then its outside.
func sides(variant material.Variant, mirrored, painted bool) iter.Seq[gpuscene.SurfaceKey] {
	return func(yield func(gpuscene.SurfaceKey) bool) {
		key := gpuscene.SurfaceKey{Variant: variant, Primitive: variant.Primitive(mirrored)}
		if painted {
			key.Variant = variant.WithPaint()
		}
		if variant.DoubleSided() && key.Primitive.Topology == wgpu.PrimitiveTopologyTriangleList {
			if key.Primitive.CullMode = wgpu.CullModeFront; !yield(key) {
				return
			}
			key.Primitive.CullMode = wgpu.CullModeBack
		}
		yield(key)
	}
}
