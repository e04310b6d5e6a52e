package render

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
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

	scope *gpu.Scope
	scene *scene
	plain *pipelines // the scene keeps those of hooked variants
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

		scope: scope, scene: s, plain: newPipelines(scope),
	}
}

func (p *surfacePass) pipeline(key surfaceKey) (*wgpu.RenderPipeline, error) {
	made := p.plain
	if key.variant.Hooked() {
		made = p.scene.hooked.of(p, p.scene.materials.Program(key.variant))
	}
	if pipeline := made.drawing[key]; pipeline != nil {
		return pipeline, nil
	}
	if made.shaders[key.variant] == nil {
		made.shaders[key.variant] = made.scope.Shader(p.name, p.sourceOf(key.variant))
	}
	shader := made.shaders[key.variant]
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
	made.drawing[key] = made.scope.RenderPipeline(d, p.groups...)
	return made.drawing[key], made.scope.Err()
}

func (p *surfacePass) sourceOf(variant material.Variant) wgsl.Source {
	source := wgsl.Join(instancing.Shader(wgsl.Slot{Group: visibleGroup}), variant.Shader(materialGroup, p.scene.materials.Program(variant)), p.source)
	if variant.Hooked() {
		return wgsl.Join(source, p.scene.effects.Shader(wgsl.Slot{Group: visibleGroup, Binding: decalBinding}))
	}
	return source
}

// mergedRun is neighbouring runs that a depth pass draws as one.
type mergedRun struct {
	instancing.Run
	key surfaceKey
}

// appendMerged joins a run to the last if their materials do not matter.
func appendMerged(runs []mergedRun, run instancing.Run, key surfaceKey) []mergedRun {
	if len(runs) > 0 && !key.variant.Masked() && !key.variant.Shaped() {
		if last := &runs[len(runs)-1]; last.key == key && last.First+last.Count == run.First {
			last.Count += run.Count
			return runs
		}
	}
	return append(runs, mergedRun{run, key})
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
