package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// solidsPass fills the G-buffer: it draws what was visible in the last frame, finds what that does not
// hide, and draws the rest.
type solidsPass struct {
	hardware  *gbufferPass
	compute   *resolvePass
	particles *particleDepth

	// The view's runs, by how they are drawn.
	computed      []instancinggpu.RasterRun
	placed, swarm []instancing.Run
}

var (
	early      = []int{instancinggpu.Early}
	late       = []int{instancinggpu.Late}
	bothPhases = []int{instancinggpu.Early, instancinggpu.Late}
)

func newSolidsPass(scope *gpu.Scope, s *scene, view *wgpu.BindGroupLayout, particles *particleDepth, config Config) *solidsPass {
	return &solidsPass{
		hardware: newGBufferPass(scope, s, view), particles: particles,
		compute: &resolvePass{scope: scope, scene: s, view: view, wanted: config.WeakRaster},
	}
}

// record fills a view's G-buffer. If particles collide with the view's depth, their meshes come after
// that is kept, or each would hide from itself the floor that it is about to meet.
func (p *solidsPass) record(rec *recording, v *view) error {
	if err := p.sort(rec, v); err != nil {
		return err
	}
	rest, err := p.drawOccluders(rec, v)
	if err != nil {
		return err
	}
	if v == p.particles.source {
		if err := p.hardware.add(rec, v, rest); err != nil {
			return err
		}
		if err := p.particles.keep(rec, v); err != nil {
			return err
		}
		rest = drawing{}
	}
	return p.hardware.add(rec, v, rest, drawing{p.swarm, bothPhases})
}

// drawOccluders finishes the cull, and returns what it leaves of the placed runs.
func (p *solidsPass) drawOccluders(rec *recording, v *view) (rest drawing, err error) {
	if len(p.computed) > 0 {
		return drawing{p.placed, bothPhases}, p.compute.record(rec, v, p.computed)
	}
	if err := p.hardware.start(rec, v, drawing{p.placed, early}); err != nil {
		return rest, err
	}
	return drawing{p.placed, late}, v.visible.CullLate(rec.encoder, rec.timer, v.targets.depth(rec).View)
}

func (p *solidsPass) sort(rec *recording, v *view) error {
	p.computed, p.placed, p.swarm = p.computed[:0], p.placed[:0], p.swarm[:0]
	if !v.runs(DeferredPass) {
		return nil
	}
	computing, err := p.compute.takes(rec, v)
	for _, run := range v.visible.Runs() {
		switch variant := material.Variant(run.Pipeline); {
		case variant.Blended() && v.Debug == DebugNone:
		case world.InSwarm(run):
			p.swarm = append(p.swarm, run)
		case computing && variant.Whole() && len(p.computed) < mostResolved:
			p.computed = append(p.computed, instancinggpu.RasterRun{Run: run, TwoSided: variant.DoubleSided()})
		default:
			p.placed = append(p.placed, run)
		}
	}
	return err
}
