package render

import (
	"iter"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// forwardPass lights blended surfaces, and what effects have faded, and draws them over the rest, from far to near.
type forwardPass struct {
	surfacePass
	sorted []world.Blended
}

func newForwardPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout) *forwardPass {
	p := &forwardPass{surfacePass: newSurfacePass(scope, s, "forward", view)}
	p.source = wgsl.Join(p.source, viewShader(), shading.Shader(shadingGroup))
	p.groups = append(p.groups, s.shading.Layout)
	p.depth.DepthWriteEnabled, p.depth.DepthCompare = wgpu.OptionalBoolFalse, wgpu.CompareFunctionGreaterEqual
	p.targets = func(material.Variant) []wgpu.ColorTargetState {
		return []wgpu.ColorTargetState{{Format: radianceFormat, Blend: &wgpu.BlendStatePremultipliedAlphaBlending, WriteMask: wgpu.ColorWriteMaskAll}}
	}
	return p
}

func (p *forwardPass) record(rec *recording, v *view) error {
	if v.Debug != DebugNone || !v.runs(ForwardPass) {
		return nil
	}
	if p.sorted = p.scene.World.AppendBlended(p.sorted[:0], v.volume, v.camera, &v.blendedLevels); len(p.sorted) == 0 && !slices.ContainsFunc(v.visible.Runs(), blendedSwarm) {
		return nil
	}
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label:                  p.name,
		ColorAttachments:       []wgpu.RenderPassColorAttachment{kept(v.targets.radiance.View)},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: v.targets.depth(rec).View, DepthReadOnly: true},
	})
	defer gpu.End(pass)
	painter := p.paint(pass, v.visibleGroup)
	pass.SetBindGroup(viewGroup, v.group, nil)
	pass.SetBindGroup(shadingGroup, v.shadingGroup, nil)
	for _, b := range p.sorted {
		for key := range sides(v, b.Variant, b.Mirrored) {
			if err := painter.use(key, b.Material); err != nil {
				return err
			}
			pass.DrawIndexed(b.Range.IndexCount, 1, b.Range.FirstIndex, b.Range.BaseVertex, b.Slot)
			rec.counters.DrawCalls++
		}
	}
	for _, run := range v.visible.Runs() {
		if !blendedSwarm(run) {
			continue
		}
		for key := range sides(v, material.Variant(run.Pipeline), run.Mirrored) {
			if err := painter.use(key, world.MaterialOf(run)); err != nil {
				return err
			}
			rec.counters.DrawCalls += v.visible.Draw(pass, instancinggpu.Early, run)
		}
	}
	return nil
}

// blendedSwarm reports whether a run has blended instances that the CPU cannot sort, as only the GPU knows their places.
func blendedSwarm(run instancing.Run) bool {
	variant := material.Variant(run.Pipeline)
	return world.InSwarm(run) && (variant.Blended() || variant.Fading())
}

// sides yields the pipeline of each draw that a blended surface takes: its inside if that shows, then its outside.
func sides(v *view, variant material.Variant, mirrored bool) iter.Seq[surfaceKey] {
	return func(yield func(surfaceKey) bool) {
		key := surfaceKey{variant, variant.Primitive(mirrored)}
		if v.decals.painted {
			key.variant = variant.WithPaint()
		}
		if variant.DoubleSided() && key.primitive.Topology == wgpu.PrimitiveTopologyTriangleList {
			if key.primitive.CullMode = wgpu.CullModeFront; !yield(key) {
				return
			}
			key.primitive.CullMode = wgpu.CullModeBack
		}
		yield(key)
	}
}
