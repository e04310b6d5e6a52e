package gbuffer

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// hardwarePass draws into the G-buffer with the hardware's rasteriser.
type hardwarePass struct {
	plain    *gpuscene.SurfacePass
	labelled *gpuscene.SurfacePass // also writes each pixel's layers, for visible decals
}

func newHardwarePass(scope *gpu.Scope, scene *gpuscene.Scene) *hardwarePass {
	plain := scene.NewSurfacePass(scope, "gbuffer", wgsl.Embedded(shaders, "hardware.wgsl"), LayoutShader())
	plain.Targets = func(variant material.Variant) []wgpu.ColorTargetState {
		targets := []wgpu.ColorTargetState{{Format: Format, WriteMask: wgpu.ColorWriteMaskAll}, {Format: Format}}
		if variant.Extended() {
			targets[1].WriteMask = wgpu.ColorWriteMaskAll
		}
		return targets
	}
	labelled := scene.NewSurfacePass(scope, "gbuffer", plain.Source, wgsl.Embedded(shaders, "labelled.wgsl"))
	labelled.Targets = func(variant material.Variant) []wgpu.ColorTargetState {
		return append(plain.Targets(variant), wgpu.ColorTargetState{Format: LabelFormat, WriteMask: wgpu.ColorWriteMaskAll})
	}
	labelled.Amend = func(_ material.Variant, d *wgpu.RenderPipelineDescriptor) { d.Fragment.EntryPoint = "labelled" }
	return &hardwarePass{plain, labelled}
}

// add draws some phases of some runs over what is there.
func (p *hardwarePass) add(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g GBuffer, runs []instancing.Run, phases ...int) {
	if len(runs) > 0 {
		p.record(c, v, visible, g, wgpu.LoadOpLoad, runs, phases...)
	}
}

func (p *hardwarePass) record(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g GBuffer, load wgpu.LoadOp, runs []instancing.Run, phases ...int) {
	from, targets := p.plain, []gpu.Target{g.Core, g.Extra}
	if g.Labels.View != nil {
		from, targets = p.labelled, append(targets, g.Labels)
	}
	pass := c.Render(from.Name, frame.WriteDepth(g.Depth.CopyToTexture(c), load), targets...)
	defer gpu.End(pass)
	painter := from.Begin(pass)
	frame.SetGroups(pass, v.Group, visible.Group)
	for _, run := range runs {
		variant := material.Variant(run.Pipeline)
		if from == p.labelled {
			variant = variant.WithHooks()
		}
		painter.Use(gpuscene.SurfaceKey{Variant: variant, Primitive: variant.Primitive(run.Mirrored)}, world.MaterialOf(run))
		for _, phase := range phases {
			c.Counters.DrawCalls += visible.Draw(pass, phase, run)
		}
	}
}
