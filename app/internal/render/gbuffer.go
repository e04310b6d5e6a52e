package render

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// gbufferPass draws solid surfaces into the G-buffer with the hardware's rasteriser.
type gbufferPass struct {
	surfacePass
	labelled surfacePass // also writes each pixel's layers, for visible decals
}

func newGBufferPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout) *gbufferPass {
	p := &gbufferPass{newSurfacePass(scope, s, "gbuffer", view), newSurfacePass(scope, s, "gbuffer", view)}
	p.source = wgsl.Join(p.source, viewShader(), wgsl.Embedded(shaders, "gbuffer_layout.wgsl"))
	p.targets = func(variant material.Variant) []wgpu.ColorTargetState {
		targets := []wgpu.ColorTargetState{{Format: gbufferFormat, WriteMask: wgpu.ColorWriteMaskAll}, {Format: gbufferFormat}}
		if variant.Extended() {
			targets[1].WriteMask = wgpu.ColorWriteMaskAll
		}
		return targets
	}
	p.labelled.source = wgsl.Join(p.source, wgsl.Embedded(shaders, "gbuffer_labelled.wgsl"))
	p.labelled.targets = func(variant material.Variant) []wgpu.ColorTargetState {
		return append(p.targets(variant), wgpu.ColorTargetState{Format: labelFormat, WriteMask: wgpu.ColorWriteMaskAll})
	}
	p.labelled.amend = func(_ material.Variant, d *wgpu.RenderPipelineDescriptor) { d.Fragment.EntryPoint = "labelled" }
	return p
}

// drawing is runs, and the phases of the cull in which to draw them.
type drawing struct {
	runs   []instancing.Run
	phases []int
}

// start clears the picture and draws on it.
func (p *gbufferPass) start(rec *recording, v *view, drawings ...drawing) error {
	v.targets.depthInTexture()
	return p.record(rec, v, wgpu.LoadOpClear, drawings)
}

// add draws over what is there.
func (p *gbufferPass) add(rec *recording, v *view, drawings ...drawing) error {
	if !slices.ContainsFunc(drawings, func(d drawing) bool { return len(d.runs) > 0 }) {
		return nil
	}
	return p.record(rec, v, wgpu.LoadOpLoad, drawings)
}

func (p *gbufferPass) record(rec *recording, v *view, load wgpu.LoadOp, drawings []drawing) error {
	// None is cleared: depth says where they hold a surface.
	from, targets := &p.surfacePass, []wgpu.RenderPassColorAttachment{kept(v.targets.core.View), kept(v.targets.extra.View)}
	if v.decals.labelled {
		from, targets = &p.labelled, append(targets, kept(v.targets.decals.objectLabels()))
		if err := v.targets.decals.scope.Err(); err != nil {
			return err
		}
	}
	pass := rec.timer.Render(rec.encoder, wgpu.RenderPassDescriptor{
		Label:            p.name,
		ColorAttachments: targets,
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{
			View: v.targets.depth(rec).View, DepthLoadOp: load, DepthStoreOp: wgpu.StoreOpStore,
		},
	})
	defer gpu.End(pass)
	painter := from.paint(pass, v.visibleGroup)
	pass.SetBindGroup(viewGroup, v.group, nil)
	for _, d := range drawings {
		for _, run := range d.runs {
			variant := material.Variant(run.Pipeline)
			if v.decals.labelled {
				variant = variant.WithHooks()
			}
			if err := painter.use(surfaceKey{variant, variant.Primitive(run.Mirrored)}, world.MaterialOf(run)); err != nil {
				return err
			}
			for _, phase := range d.phases {
				rec.counters.DrawCalls += v.visible.Draw(pass, phase, run)
			}
		}
	}
	return nil
}

// kept is a target that a pass draws over.
func kept(target *wgpu.TextureView) wgpu.RenderPassColorAttachment {
	return wgpu.RenderPassColorAttachment{View: target, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore}
}
