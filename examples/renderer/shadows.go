package main

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// shadows keeps the shadows of the lamps and the sun.
type shadows struct {
	planner *shadowatlas.Planner
	atlas   *shadowatlasgpu.Atlas
	view    *shadowatlasgpu.View
	casters *wgpu.RenderPipeline
	bounds  aabb.Box
}

func newShadows(scope *gpu.Scope, world scene) shadows {
	// The nearer the sun's shadows end, the sharper they are.
	s := shadows{planner: demo.Must(shadowatlas.NewPlanner(shadowatlas.Config{SunDistance: 20})), bounds: aabb.Empty()}
	s.atlas = demo.Must(shadowatlasgpu.New(scope.Device(), s.planner))
	scope.Adopt(s.atlas)
	s.view = demo.Must(s.atlas.NewView())
	for i, lamp := range world.lamps {
		s.planner.SetLamp(i, shadowatlas.Lamp{Position: lamp.position, Range: lamp.reach, Intensity: lamp.candela.Len()})
	}
	s.planner.SetSun(0, world.sunDirection)
	for _, v := range slices.Concat(world.solids...) {
		s.bounds = s.bounds.Union(aabb.Box{Min: v.position, Max: v.position})
	}
	shader := scope.Shader("casters", wgsl.Join(shadowatlas.CasterShader(0), wgsl.Embedded(shaders, "caster.wgsl")))
	s.casters = demo.Pipeline{Shader: shader, Vertex: "caster", Attributes: attributes, Depth: shadowatlasgpu.DepthState()}.Create(scope, s.atlas.CasterLayout())
	return s
}

// drawShadows draws what is out of date: the lamps' shadows once, and the sun's when the camera has moved.
func (r *renderer) drawShadows(encoder *wgpu.CommandEncoder, eye camera.View, height int) {
	s := &r.shadows
	plan := s.planner.Plan(shadowatlas.Frame{Views: []shadowatlas.View{{Camera: eye, Height: height}}, Scene: s.bounds})
	for _, i := range plan.Changed {
		r.scene.lamps[i].shadow = s.planner.Word(i)
	}
	demo.Check(s.view.Set(plan.Suns[0]), s.atlas.Record(encoder, nil, plan, shadowatlasgpu.Host{Draw: func(pass *wgpu.RenderPassEncoder, i int) error {
		// A larger scene would cull by plan.Draws[i].Frustum.
		if plan.Draws[i].Casters&shadowatlas.Stills != 0 {
			pass.SetPipeline(s.casters)
			r.drawSolids(pass)
		}
		return nil
	}}))
}
