package gbuffer

import (
	"iter"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// Pass fills G-buffers: it draws what was visible in the last frame, finds what that does not hide, and draws the rest.
type Pass struct {
	hardware *hardwarePass
	compute  *resolvePass
	motion   motionPass

	// Reused: a view's runs, by how they are drawn.
	computed         []instancinggpu.RasterRun
	drawn, particles []instancing.Run
}

// NewPass returns a pass that prefers the compute rasteriser if the hardware's is weak.
func NewPass(scope *gpu.Scope, scene *gpuscene.Scene, weakRaster bool) *Pass {
	return &Pass{
		hardware: newHardwarePass(scope, scene), compute: &resolvePass{scope: scope, scene: scene, wanted: weakRaster},
		motion: motionPass{scope: scope, view: scene.Layouts.View},
	}
}

// Draw draws all that [Pass.DrawParticles] does not, and finishes the cull. Collided says that particles will collide with its depth.
func (p *Pass) Draw(c *frame.Context, v *frame.View, visible *gpuscene.Visible, labelled, collided bool) GBuffer {
	depth := c.Texture(v, frame.Texture{Label: "depth", Size: v.Size, Format: frame.DepthFormat, Usage: frame.Drawn | wgpu.TextureUsageCopySrc})
	g := GBuffer{Depth: &Depth{Readable: depth, texture: depth}, Core: c.Texture(v, Texture("G-buffer core", v)), Extra: c.Texture(v, Texture("G-buffer extra", v))}
	if labelled {
		g.Labels = c.Texture(v, LabelTexture(v))
	}
	if c.Temporal(&v.View) {
		g.Motion = c.Texture(v, frame.Texture{Label: "motion", Size: v.Size, Format: MotionFormat, Usage: frame.Drawn | frame.Computed | wgpu.TextureUsageCopySrc})
	}
	computing := v.Runs(command.PassDeferred) && !labelled && p.compute.takes(c, v)
	p.computed, p.drawn, p.particles, g.Computed = p.computed[:0], p.drawn[:0], p.particles[:0], computing
	for run, variant := range opaque(v, visible) {
		switch computes := computing && p.compute.draws(variant) && len(p.computed) < mostResolved; {
		case world.InSwarm(run) && (collided || !computes):
			p.particles = append(p.particles, run)
		case computes:
			p.computed = append(p.computed, instancinggpu.RasterRun{Run: run, TwoSided: variant.DoubleSided()})
		default:
			p.drawn = append(p.drawn, run)
		}
	}
	if len(p.computed) > 0 {
		p.compute.record(c, v, visible, g, p.computed)
		p.hardware.draw(c, v, visible, g, wgpu.LoadOpLoad, p.drawn, instancinggpu.Early, instancinggpu.Late)
		return g
	}
	p.hardware.draw(c, v, visible, g, wgpu.LoadOpClear, p.drawn, instancinggpu.Early)
	frame.Check(visible.CullLate(c.Encoder(), c.Timer, depth.View))
	p.hardware.draw(c, v, visible, g, wgpu.LoadOpLoad, p.drawn, instancinggpu.Late)
	return g
}

// DrawParticles adds the mesh particles that the last Draw left. They come after the depth is kept for particles to collide with,
// or each would hide from itself the floor that it is about to meet.
func (p *Pass) DrawParticles(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g GBuffer) GBuffer {
	p.hardware.draw(c, v, visible, g, wgpu.LoadOpLoad, p.particles, instancinggpu.Early, instancinggpu.Late)
	return g
}

// opaque yields the runs that belong in a view's G-buffer. A debug view has the blended ones too.
func opaque(v *frame.View, visible *gpuscene.Visible) iter.Seq2[instancing.Run, material.Variant] {
	return func(yield func(instancing.Run, material.Variant) bool) {
		if !v.Runs(command.PassDeferred) {
			return
		}
		for _, run := range visible.Runs() {
			if variant := material.Variant(run.Pipeline); (!variant.Blended() || v.Debug != command.DebugNone) && !yield(run, variant) {
				return
			}
		}
	}
}
