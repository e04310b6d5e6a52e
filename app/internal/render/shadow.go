package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// shadowPass renews the atlas for all views: one cull for all tiles, and a render pass for each half.
type shadowPass struct {
	surfacePass
	visible *instancinggpu.List
	cache   gpu.Group
	stats   shadowatlas.Stats

	others otherCasters

	views   []shadowatlas.View
	volumes []instancing.View
	rows    []int                         // each draw's place among the volumes
	runs    [2][bothKinds + 1][]mergedRun // for lamps and suns, by the kinds of caster
}

// otherCasters adds what is not an instance to a draw, and reports whether it has replaced the pass's state.
type otherCasters func(*recording, *wgpu.RenderPassEncoder, *shadowatlas.Draw) bool

const bothKinds = shadowatlas.Stills | shadowatlas.Movers

const (
	forLamps = iota
	forSuns
)

func newShadowPass(scope *gpu.Scope, s *scene, others otherCasters) (_ *shadowPass, err error) {
	p := &shadowPass{surfacePass: newSurfacePass(scope, s, "shadow", s.atlas.CasterLayout()), others: others}
	p.source = wgsl.Join(p.source, shadowatlas.CasterShader(viewGroup))
	p.depth = *shadowatlasgpu.DepthState()
	p.targets = func(material.Variant) []wgpu.ColorTargetState { return nil }
	p.amend = func(variant material.Variant, d *wgpu.RenderPipelineDescriptor) {
		if variant.Holed() {
			return
		}
		if d.Fragment = nil; !variant.Shaped() {
			d.Vertex.EntryPoint, d.Vertex.Buffers = "whole", geometry.Layouts()[:1]
		}
	}
	if p.visible, err = s.culler.NewList(); err != nil {
		return nil, err
	}
	scope.Adopt(&p.cache)
	return p, nil
}

func (p *shadowPass) record(rec *recording, casters shadowatlas.Frame, views []*view) error {
	plan := p.plan(rec, casters, views)
	p.scene.lights.FollowShadows(plan.Changed)
	for i, v := range views {
		if err := v.shadows.Set(plan.Suns[i]); err != nil {
			return err
		}
	}
	p.stats, rec.counters.ShadowTilesDrawn = plan.Stats, len(plan.Draws)
	if len(plan.Draws) == 0 {
		return nil
	}
	group, err := p.cull(rec, plan.Draws)
	if err != nil {
		return err
	}
	var painter painter
	return p.scene.atlas.Record(rec.encoder, rec.timer, plan, shadowatlasgpu.Host{
		Group: viewGroup,
		Begin: func(pass *wgpu.RenderPassEncoder) { painter = p.paint(pass, group) },
		Draw: func(pass *wgpu.RenderPassEncoder, index int) error {
			for _, run := range p.runsOf(&plan.Draws[index]) {
				if err := painter.use(run.key, world.MaterialOf(run.Run)); err != nil {
					return err
				}
				rec.counters.DrawCalls += p.visible.Draw(pass, p.rows[index], run.Run)
			}
			if p.others(rec, pass, &plan.Draws[index]) {
				painter = p.paint(pass, group)
			}
			return nil
		},
	})
}

func (p *shadowPass) plan(rec *recording, frame shadowatlas.Frame, views []*view) *shadowatlas.Plan {
	p.views = p.views[:0]
	for _, v := range views {
		p.views = append(p.views, shadowatlas.View{ID: uint64(v.ID), Camera: v.steady, Height: v.Rect.Dy()})
	}
	frame.Views, frame.Redraw = p.views, !rec.enabled(ShadowCache)
	if !rec.enabled(Shadows) {
		frame.Scene = asset.Box{}
	}
	return p.scene.planner.Plan(frame)
}

func (p *shadowPass) cull(rec *recording, draws []shadowatlas.Draw) (*wgpu.BindGroup, error) {
	// Grouped by layers, which lets the list share rows among them if it is short of room.
	p.volumes, p.rows = p.volumes[:0], append(p.rows[:0], make([]int, len(draws))...)
	for kinds := shadowatlas.Stills; kinds <= bothKinds; kinds++ {
		for i := range draws {
			if draws[i].Casters == kinds {
				volume := instancing.View{Frustum: draws[i].Frustum, Layers: world.CasterLayers(kinds), Gauge: shadowGauge(&draws[i])}
				p.rows[i], p.volumes = len(p.volumes), append(p.volumes, p.scene.World.Widen(volume))
			}
		}
	}
	p.visible.Bypass = !rec.enabled(Culling)
	if err := p.visible.Cull(rec.encoder, rec.timer, p.volumes); err != nil {
		return nil, err
	}
	p.listRuns()
	return p.cache.Get(p.scope.Device(), "casters", p.scene.visibleLayout, p.visible.Entries(0), p.scene.effects.Entries(decalBinding))
}

// listRuns leaves out of each list the runs that have none of its casters: an empty draw is not free.
func (p *shadowPass) listRuns() {
	for light := range p.runs {
		for kinds := range p.runs[light] {
			p.runs[light][kinds] = p.runs[light][kinds][:0]
		}
	}
	for _, run := range p.visible.Runs() {
		variant, primitive := material.Variant(run.Pipeline).Caster(run.Mirrored)
		keys := [...]surfaceKey{forLamps: {variant, primitive}, forSuns: {variant, primitive}}
		// A lamp may be inside a solid, but a sun never sees its back faces.
		if world.Solid(run) && !variant.Holed() && !variant.Shaped() {
			keys[forSuns].primitive = material.Variant(0).Primitive(run.Mirrored)
		}
		holds := p.scene.World.CastersIn(run)
		for light, key := range keys {
			for kinds := shadowatlas.Stills; kinds <= bothKinds; kinds++ {
				if kinds&holds != 0 {
					p.runs[light][kinds] = appendMerged(p.runs[light][kinds], run, key)
				}
			}
		}
	}
}

func (p *shadowPass) runsOf(draw *shadowatlas.Draw) []mergedRun {
	if draw.Sun {
		return p.runs[forSuns][draw.Casters]
	}
	return p.runs[forLamps][draw.Casters]
}

func (p *shadowPass) submitted() { p.visible.Submitted() }

// Shadows says how full the atlas was in the last frame.
func (r *Renderer) Shadows() shadowatlas.Stats { return r.shadow.stats }
