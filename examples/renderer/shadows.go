package main

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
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

func (r *renderer) initShadows() (err error) {
	s := &r.shadows
	// The nearer the sun's shadows end, the sharper they are.
	if s.planner, err = shadowatlas.NewPlanner(shadowatlas.Config{SunDistance: 20}); err != nil {
		return err
	}
	if s.atlas, err = shadowatlasgpu.New(r.device, s.planner); err != nil {
		return err
	}
	if s.view, err = s.atlas.NewView(); err != nil {
		return err
	}
	for i, lamp := range r.scene.lamps {
		s.planner.SetLamp(i, shadowatlas.Lamp{Position: lamp.position, Range: lamp.reach, Intensity: lamp.candela.Len()})
	}
	s.planner.SetSun(0, r.scene.sunDirection)
	s.bounds = aabb.Empty()
	for _, v := range slices.Concat(r.scene.solids...) {
		s.bounds = s.bounds.Union(aabb.Box{Min: v.position, Max: v.position})
	}

	shader, err := r.compile(wgsl.Join(shadowatlas.CasterShader(0), wgsl.Embedded(shaders, "caster.wgsl")))
	if err != nil {
		return err
	}
	s.casters = r.pipeline(s.atlas.CasterLayout(), wgpu.RenderPipelineDescriptor{
		Label:        "casters",
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "caster", Buffers: vertexLayout},
		DepthStencil: shadowatlasgpu.DepthState(),
	})
	return nil
}

// drawShadows draws what is out of date: the lamps' shadows once, and the sun's when the camera has moved.
func (r *renderer) drawShadows(encoder *wgpu.CommandEncoder, eye camera.View, height int) error {
	s := &r.shadows
	plan := s.planner.Plan(shadowatlas.Frame{Views: []shadowatlas.View{{Camera: eye, Height: height}}, Scene: s.bounds})
	for _, i := range plan.Changed {
		r.scene.lamps[i].shadow = s.planner.Word(i)
	}
	if len(plan.Changed) > 0 {
		r.queue.WriteBuffer(r.lampBuffer, 0, wgpu.ToBytes(r.scene.lamps))
	}
	if err := s.view.Set(plan.Suns[0]); err != nil {
		return err
	}
	return s.atlas.Record(encoder, nil, plan, shadowatlasgpu.Host{
		Draw: func(pass *wgpu.RenderPassEncoder, i int) error {
			// A larger scene would cull by plan.Draws[i].Frustum.
			if plan.Draws[i].Casters&shadowatlas.Stills != 0 {
				r.drawSolids(pass, s.casters)
			}
			return nil
		},
	})
}
