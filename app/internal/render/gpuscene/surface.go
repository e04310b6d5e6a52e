package gpuscene

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// The bind groups of a pass that draws materials, after the view's.
const (
	VisibleGroup = frame.ViewGroup + 1 + iota
	MaterialGroup
	ShadingGroup
)

// SurfacePass is what the passes that draw materials have in common. It builds a pipeline for each
// variant from the material's source and the pass's own, whose entry points are vertex and fragment.
type SurfacePass struct {
	Name    string
	Source  wgsl.Source
	Groups  []*wgpu.BindGroupLayout
	Depth   wgpu.DepthStencilState
	Targets func(material.Variant) []wgpu.ColorTargetState // may be nil
	// Previous gives the source material_moved_by.
	Previous bool
	Amend    func(material.Variant, *wgpu.RenderPipelineDescriptor) // may be nil

	scene *Scene
	plain *pipelines // the scene keeps those of hooked variants
}

// SurfaceKey tells a pass's pipelines apart.
type SurfaceKey struct {
	Variant   material.Variant
	Primitive wgpu.PrimitiveState
}

// NewSurfacePass returns a pass that draws a view's depth alone, until its fields are changed.
func (s *Scene) NewSurfacePass(scope *gpu.Scope, name string, source ...wgsl.Source) *SurfacePass {
	return &SurfacePass{
		Name:   name,
		Source: wgsl.Join(source...),
		Groups: []*wgpu.BindGroupLayout{s.Layouts.View, s.Layouts.Visible, s.Materials.Layout},
		Depth:  wgpu.DepthStencilState{Format: frame.DepthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater},
		scene:  s, plain: newPipelines(scope),
	}
}

func (p *SurfacePass) pipeline(key SurfaceKey) *wgpu.RenderPipeline {
	made := p.plain
	if key.Variant.Hooked() {
		made = p.scene.hooked.of(p, p.scene.Materials.Program(key.Variant))
	}
	if pipeline := made.drawing[key]; pipeline != nil {
		return pipeline
	}
	if made.shaders[key.Variant] == nil {
		made.shaders[key.Variant] = made.scope.Shader(p.Name, p.sourceOf(key.Variant))
	}
	shader := made.shaders[key.Variant]
	d := wgpu.RenderPipelineDescriptor{
		Label:        p.Name,
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex", Buffers: geometry.Layouts()},
		Primitive:    key.Primitive,
		DepthStencil: &p.Depth,
		Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
	}
	if p.Targets != nil {
		d.Fragment.Targets = p.Targets(key.Variant)
	}
	if p.Amend != nil {
		p.Amend(key.Variant, &d)
	}
	made.drawing[key] = made.scope.RenderPipeline(d, p.Groups...)
	return frame.Must(made.drawing[key], made.scope.Err())
}

func (p *SurfacePass) sourceOf(variant material.Variant) wgsl.Source {
	source := wgsl.Join(instancing.Shader(wgsl.Slot{Group: VisibleGroup}), variant.Shader(MaterialGroup, p.scene.Materials.Program(variant)), p.Source)
	if p.Previous {
		source = wgsl.Join(source, instancing.PreviousShader(wgsl.Slot{Group: VisibleGroup, Binding: PreviousBinding}), variant.PreviousShader(p.scene.Materials.Program(variant)))
	}
	if variant.Hooked() {
		return wgsl.Join(source, p.scene.Effects.Shader(wgsl.Slot{Group: VisibleGroup, Binding: decalBinding}))
	}
	return source
}

// MergedRun is neighbouring runs that a depth pass draws as one.
type MergedRun struct {
	instancing.Run
	Key SurfaceKey
}

// AppendMerged joins a run to the last if their materials do not matter.
func AppendMerged(runs []MergedRun, run instancing.Run, key SurfaceKey) []MergedRun {
	if len(runs) > 0 && !key.Variant.Masked() && !key.Variant.Shaped() {
		if last := &runs[len(runs)-1]; last.Key == key && last.First+last.Count == run.First {
			last.Count += run.Count
			return runs
		}
	}
	return append(runs, MergedRun{run, key})
}

// Painter sets a render pass's pipeline and material, each only when it changes.
type Painter struct {
	from     *SurfacePass
	pass     *wgpu.RenderPassEncoder
	pipeline *wgpu.RenderPipeline
	material *wgpu.BindGroup
}

// Begin binds the geometry in a render pass. The caller binds every group but the material's.
func (p *SurfacePass) Begin(pass *wgpu.RenderPassEncoder) Painter {
	p.scene.Culler.BindGeometry(pass, 0, 1, 2)
	return Painter{from: p, pass: pass}
}

// Use readies the pass to draw a material.
func (p *Painter) Use(key SurfaceKey, id material.ID) {
	if pipeline := p.from.pipeline(key); pipeline != p.pipeline {
		p.pipeline = pipeline
		p.pass.SetPipeline(pipeline)
	}
	if group := p.from.scene.Materials.Group(id); group != p.material {
		p.material = group
		p.pass.SetBindGroup(MaterialGroup, group, nil)
	}
}
