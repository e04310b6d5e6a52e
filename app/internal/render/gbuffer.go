package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// gbufferPass draws the visible solid surfaces into the G-buffer.
type gbufferPass struct{ surfacePass }

func newGBufferPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout) *gbufferPass {
	p := &gbufferPass{newSurfacePass(scope, s, "gbuffer", view)}
	p.source = wgsl.Join(p.source, viewShader(), wgsl.Embedded(shaders, "gbuffer_layout.wgsl"))
	p.targets = func(variant material.Variant) []wgpu.ColorTargetState {
		targets := []wgpu.ColorTargetState{{Format: gbufferFormat, WriteMask: wgpu.ColorWriteMaskAll}, {Format: gbufferFormat}}
		if variant.Extended() {
			targets[1].WriteMask = wgpu.ColorWriteMaskAll
		}
		return targets
	}
	return p
}

func (p *gbufferPass) record(rec *recording, v *view) error {
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label: p.name,
		// Neither is cleared: depth says where they hold a surface.
		ColorAttachments: []wgpu.RenderPassColorAttachment{
			{View: v.targets.core.View, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore},
			{View: v.targets.extra.View, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore},
		},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{
			View: v.targets.depth.View, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore,
		},
	})
	defer gpu.End(pass)
	if !v.runs(DeferredPass) {
		return nil
	}
	painter := p.paint(pass, v.visibleGroup)
	pass.SetBindGroup(viewGroup, v.group, nil)
	for _, run := range v.visible.Runs() {
		variant := material.Variant(run.Pipeline)
		if variant.Blended() && v.Debug == DebugNone {
			continue
		}
		if err := painter.use(surfaceKey{variant, variant.Primitive(run.Mirrored)}, material.ID(run.Material)); err != nil {
			return err
		}
		rec.counters.DrawCalls += v.visible.Draw(pass, 0, run)
	}
	return nil
}
