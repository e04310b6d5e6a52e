package gbuffer

import (
	"slices"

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
	world  *world.World
	passes map[targets]*gpuscene.SurfacePass
}

// targets says which of the optional ones a render pass has, and whether it draws inert runs, which neither move nor have tints.
type targets struct{ labels, motion, inert bool }

func newHardwarePass(scope *gpu.Scope, scene *gpuscene.Scene) *hardwarePass {
	p := &hardwarePass{scene.World, map[targets]*gpuscene.SurfacePass{}}
	for _, has := range [...]targets{{}, {labels: true}, {motion: true}, {labels: true, motion: true}, {inert: true}, {labels: true, inert: true}} {
		motionTarget := uint32(2)
		if has.labels {
			motionTarget++
		}
		pass := scene.NewSurfacePass(scope, "gbuffer", wgsl.Const("MOVING", has.motion), wgsl.Const("MOTION_TARGET", motionTarget), wgsl.Embedded(shaders, "hardware.wgsl"), LayoutShader())
		pass.Previous, pass.Targets, pass.Varied, p.passes[has] = true, has.states, has.varyings, pass
	}
	return p
}

func (has targets) varyings(variant material.Variant) wgsl.Source {
	return variant.PassedShader(has.motion, !has.inert)
}

func (has targets) states(variant material.Variant) []wgpu.ColorTargetState {
	states := []wgpu.ColorTargetState{{Format: Format, WriteMask: wgpu.ColorWriteMaskAll}, {Format: Format}}
	if variant.Extended() {
		states[1].WriteMask = wgpu.ColorWriteMaskAll
	}
	if has.labels {
		states = append(states, wgpu.ColorTargetState{Format: LabelFormat, WriteMask: wgpu.ColorWriteMaskAll})
	}
	if has.motion {
		states = append(states, wgpu.ColorTargetState{Format: MotionFormat, WriteMask: wgpu.ColorWriteMaskAll})
	}
	return states
}

// draw draws some phases of some runs. Where there are motion vectors, inert runs have a render pass without them.
func (p *hardwarePass) draw(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g GBuffer, load wgpu.LoadOp, runs []instancing.Run, phases ...int) {
	for _, motion := range [...]bool{false, true} {
		belongs := func(run instancing.Run) bool { return motion == (g.Motion.View != nil && !p.inert(run)) }
		if load == wgpu.LoadOpClear || slices.ContainsFunc(runs, belongs) {
			p.record(c, v, visible, g, targets{labels: g.Labels.View != nil, motion: motion}, load, runs, belongs, phases)
		}
		load = wgpu.LoadOpLoad
	}
}

func (p *hardwarePass) inert(run instancing.Run) bool {
	return !p.world.MayMove(run) && !p.world.Tinted(run)
}

func (p *hardwarePass) record(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g GBuffer, has targets, load wgpu.LoadOp,
	runs []instancing.Run, belongs func(instancing.Run) bool, phases []int) {
	colors := []gpu.Target{g.Core, g.Extra}
	if has.labels {
		colors = append(colors, g.Labels)
	}
	if has.motion {
		colors = append(colors, g.Motion)
	}
	pass := c.Render(p.passes[has].Name, frame.WriteDepth(g.Depth.CopyToTexture(c), load), colors...)
	defer gpu.End(pass)
	painter := p.passes[has].Begin(pass)
	frame.SetGroups(pass, v.Group, visible.Group)
	for _, run := range runs {
		if !belongs(run) {
			continue
		}
		variant := material.Variant(run.Pipeline)
		if has.labels {
			variant = variant.WithHooks()
		}
		has.inert = p.inert(run)
		painter.From = p.passes[has]
		painter.Use(gpuscene.SurfaceKey{Variant: variant, Primitive: variant.Primitive(run.Mirrored)}, world.MaterialOf(run))
		for _, phase := range phases {
			c.Counters.DrawCalls += visible.Draw(pass, phase, run)
		}
	}
}
