package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/material"
	"github.com/sconce3d/sconce/app/internal/shading"
	"github.com/sconce3d/sconce/app/internal/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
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
	if p.sorted = p.scene.World.AppendBlended(p.sorted[:0], v.volume, v.camera); len(p.sorted) == 0 {
		return nil
	}
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label:                  p.name,
		ColorAttachments:       []wgpu.RenderPassColorAttachment{kept(v.targets.radiance.View)},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: v.targets.depth.View, DepthReadOnly: true},
	})
	defer gpu.End(pass)
	painter := p.paint(pass, v.visibleGroup)
	pass.SetBindGroup(viewGroup, v.group, nil)
	pass.SetBindGroup(shadingGroup, v.shadingGroup, nil)
	for _, b := range p.sorted {
		if v.decals.painted {
			b.Variant = b.Variant.WithPaint()
		}
		key := surfaceKey{b.Variant, b.Variant.Primitive(b.Mirrored)}
		sides := []wgpu.CullMode{key.primitive.CullMode}
		if b.Variant.DoubleSided() && key.primitive.Topology == wgpu.PrimitiveTopologyTriangleList {
			sides = []wgpu.CullMode{wgpu.CullModeFront, wgpu.CullModeBack} // the inside, then the outside
		}
		for _, key.primitive.CullMode = range sides {
			if err := painter.use(key, b.Material); err != nil {
				return err
			}
			pass.DrawIndexed(b.Range.IndexCount, 1, b.Range.FirstIndex, b.Range.BaseVertex, b.Slot)
			rec.counters.DrawCalls++
		}
	}
	return nil
}
