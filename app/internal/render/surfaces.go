package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/geometry"
	"github.com/sconce3d/sconce/app/internal/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// surfacePass is what the passes that draw materials have in common. It builds a pipeline for each
// variant from the material's source and the pass's own, whose entry points are vertex and fragment.
type surfacePass struct {
	name    string
	source  wgsl.Source
	groups  []*wgpu.BindGroupLayout
	depth   wgpu.DepthStencilState
	targets func(material.Variant) []wgpu.ColorTargetState
	amend   func(material.Variant, *wgpu.RenderPipelineDescriptor) // may be nil

	scope     *gpu.Scope
	scene     *scene
	shaders   map[material.Variant]*wgpu.ShaderModule
	pipelines map[surfaceKey]*wgpu.RenderPipeline
}

type surfaceKey struct {
	variant   material.Variant
	primitive wgpu.PrimitiveState
}

func newSurfacePass(scope *gpu.Scope, s *scene, name string, view *wgpu.BindGroupLayout) surfacePass {
	return surfacePass{
		name:   name,
		source: wgsl.Embedded(shaders, name+".wgsl"),
		groups: []*wgpu.BindGroupLayout{view, s.visibleLayout, s.materials.Layout},
		depth:  wgpu.DepthStencilState{Format: depthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater},

		scope: scope, scene: s,
		shaders: map[material.Variant]*wgpu.ShaderModule{}, pipelines: map[surfaceKey]*wgpu.RenderPipeline{},
	}
}

func (p *surfacePass) pipeline(key surfaceKey) (*wgpu.RenderPipeline, error) {
	if pipeline := p.pipelines[key]; pipeline != nil {
		return pipeline, nil
	}
	if p.shaders[key.variant] == nil {
		p.shaders[key.variant] = p.scope.Shader(p.name,
			wgsl.Join(instancing.Shader(wgsl.Slot{Group: visibleGroup}), key.variant.Shader(materialGroup), p.source))
	}
	shader := p.shaders[key.variant]
	d := wgpu.RenderPipelineDescriptor{
		Label:        p.name,
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex", Buffers: geometry.Layouts()},
		Primitive:    key.primitive,
		DepthStencil: &p.depth,
		Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: p.targets(key.variant)},
	}
	if p.amend != nil {
		p.amend(key.variant, &d)
	}
	p.pipelines[key] = p.scope.RenderPipeline(d, p.groups...)
	return p.pipelines[key], p.scope.Err()
}

// painter sets a render pass's pipeline and material, each only when it changes.
type painter struct {
	from     *surfacePass
	pass     *wgpu.RenderPassEncoder
	pipeline *wgpu.RenderPipeline
	material *wgpu.BindGroup
}

func (p *surfacePass) paint(pass *wgpu.RenderPassEncoder, visible *wgpu.BindGroup) painter {
	pass.SetBindGroup(visibleGroup, visible, nil)
	p.scene.culler.BindGeometry(pass, 0, 1, 2)
	return painter{from: p, pass: pass}
}

func (p *painter) use(key surfaceKey, id material.ID) error {
	pipeline, err := p.from.pipeline(key)
	if err != nil {
		return err
	}
	if pipeline != p.pipeline {
		p.pipeline = pipeline
		p.pass.SetPipeline(pipeline)
	}
	if group := p.from.scene.materials.Group(id); group != p.material {
		p.material = group
		p.pass.SetBindGroup(materialGroup, group, nil)
	}
	return nil
}
