package render

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/material"
	"github.com/sconce3d/sconce/app/internal/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// gbufferPass draws the visible solid surfaces into the G-buffer.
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

// runKinds is a set of the world's runs: of what the CPU places, and of swarms.
type runKinds uint8

const (
	placedRuns runKinds = 1 << iota
	swarmRuns
)

// record starts the picture with what is placed, or adds the swarms to it, or does both.
func (p *gbufferPass) record(rec *recording, v *view, kinds runKinds) error {
	load := wgpu.LoadOpClear
	if kinds == swarmRuns {
		if load = wgpu.LoadOpLoad; !slices.ContainsFunc(v.visible.Runs(), world.InSwarm) {
			return nil
		}
	}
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
			View: v.targets.depth.View, DepthLoadOp: load, DepthStoreOp: wgpu.StoreOpStore,
		},
	})
	defer gpu.End(pass)
	if !v.runs(DeferredPass) {
		return nil
	}
	painter := from.paint(pass, v.visibleGroup)
	pass.SetBindGroup(viewGroup, v.group, nil)
	for _, run := range v.visible.Runs() {
		variant := material.Variant(run.Pipeline)
		kind := placedRuns
		if world.InSwarm(run) {
			kind = swarmRuns
		}
		if kinds&kind == 0 || variant.Blended() && v.Debug == DebugNone {
			continue
		}
		if v.decals.labelled {
			variant = variant.WithHooks()
		}
		if err := painter.use(surfaceKey{variant, variant.Primitive(run.Mirrored)}, world.MaterialOf(run)); err != nil {
			return err
		}
		rec.counters.DrawCalls += v.visible.Draw(pass, 0, run)
	}
	return nil
}

// kept is a target that a pass draws over.
func kept(target *wgpu.TextureView) wgpu.RenderPassColorAttachment {
	return wgpu.RenderPassColorAttachment{View: target, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore}
}
