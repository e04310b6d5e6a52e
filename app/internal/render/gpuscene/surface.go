package gpuscene

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// The bind groups of a pass that draws materials, after the view's.
const (
	VisibleGroup = frame.ViewGroup + 1 + iota
	MaterialGroup
	// The last is one or the other.
	ShadingGroup
	OwnGroup = ShadingGroup
)

// SurfacePass is what the passes that draw materials have in common. It builds a pipeline for each
// variant from the material's source and the pass's own, whose entry points are vertex and fragment.
type SurfacePass struct {
	Name    string
	Source  wgsl.Source
	Groups  []*wgpu.BindGroupLayout
	Depth   wgpu.DepthStencilState                         // none if it has no format
	Targets func(material.Variant) []wgpu.ColorTargetState // may be nil
	Varied  func(material.Variant) wgsl.Source             // more source, and may be nil
	// Previous gives the source material_moved_by.
	Previous bool
	Amend    func(material.Variant, *wgpu.RenderPipelineDescriptor) // may be nil

	scene *Scene
	more  gpu.Parts // after those of the visible instances
	group func(material.ID) *wgpu.BindGroup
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
		Groups: []*wgpu.BindGroupLayout{s.Layouts.View, s.visible.Layout, s.Materials.Layout},
		Depth:  wgpu.DepthStencilState{Format: frame.DepthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater},
		scene:  s, group: s.Materials.Group, plain: newPipelines(scope),
	}
}

// NewLayersPass is like [Scene.NewSurfacePass], for a pass that reads material_layering and none of the surface.
func (s *Scene) NewLayersPass(scope *gpu.Scope, name string, source ...wgsl.Source) *SurfacePass {
	p := s.NewSurfacePass(scope, name, source...)
	p.Groups[MaterialGroup], p.group = s.Materials.LayersLayout, s.Materials.LayersGroup
	return p
}

// Extend adds a part to the pass's [VisibleGroup], and returns what binds that group in place of [Scene.BindVisible].
func (p *SurfacePass) Extend(scope *gpu.Scope, part gpu.Part, resources gpu.Resources) func(*frame.Context, *instancinggpu.List, Decals) *wgpu.BindGroup {
	group := scope.Compose(p.Name, append(p.scene.visibleParts(false, false), part)...)
	p.Groups[VisibleGroup], p.more = group.Layout, gpu.Parts{part}
	return func(c *frame.Context, list *instancinggpu.List, decals Decals) *wgpu.BindGroup {
		return c.Compose(group, list.Entries, p.scene.Culler.PreviousEntries, decals.Entries, resources)
	}
}

func (p *SurfacePass) pipeline(key SurfaceKey) *wgpu.RenderPipeline {
	made := p.plain
	if key.Variant.Hooked() {
		made = p.scene.hooked.of(p.plain, p.scene.Materials.Program(key.Variant))
	}
	if pipeline := made.drawing[key]; pipeline != nil {
		return pipeline
	}
	if made.shaders[key.Variant] == nil {
		made.shaders[key.Variant] = made.scope.Shader(p.Name, p.sourceOf(key.Variant))
	}
	shader := made.shaders[key.Variant]
	d := wgpu.RenderPipelineDescriptor{
		Label:     p.Name,
		Vertex:    wgpu.VertexState{Module: shader, EntryPoint: "vertex", Buffers: geometry.Layouts()},
		Primitive: key.Primitive,
		Fragment:  &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
	}
	if p.Depth.Format != wgpu.TextureFormatUndefined {
		d.DepthStencil = &p.Depth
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
	program, parts := p.scene.Materials.Program(variant), append(p.scene.visibleParts(p.Previous, variant.Hooked()), p.more...)
	source := parts.Shader(VisibleGroup, variant.Shader(MaterialGroup, program), p.Source)
	if p.Previous {
		source = wgsl.Join(source, variant.PreviousShader(program))
	}
	if p.Varied != nil {
		source = wgsl.Join(source, p.Varied(variant))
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
	// From may be changed for another pass with the same targets and groups.
	From *SurfacePass

	pass     *wgpu.RenderPassEncoder
	pipeline *wgpu.RenderPipeline
	material *wgpu.BindGroup
}

// Begin binds the geometry in a render pass. The caller binds every group but the material's.
func (p *SurfacePass) Begin(pass *wgpu.RenderPassEncoder) Painter {
	p.scene.Culler.BindGeometry(pass, 0, 1, 2)
	return Painter{From: p, pass: pass}
}

// DrawRuns draws some of a view's runs, once its cull is finished. If painted, they lay visible decals over themselves.
func (p *SurfacePass) DrawRuns(c *frame.Context, pass *wgpu.RenderPassEncoder, v *frame.View, visible *Visible, painted bool, wanted func(instancing.Run) bool) {
	painter := p.Begin(pass)
	frame.SetGroups(pass, v.Group, visible.Group)
	for _, run := range visible.Runs() {
		if !wanted(run) {
			continue
		}
		variant := material.Variant(run.Pipeline)
		if painted {
			variant = variant.WithPaint()
		}
		painter.Use(SurfaceKey{variant, variant.Primitive(run.Mirrored)}, world.MaterialOf(run))
		c.Counters.DrawCalls += visible.Draw(pass, instancinggpu.Early, run) + visible.Draw(pass, instancinggpu.Late, run)
	}
}

// Use readies the pass to draw a material.
func (p *Painter) Use(key SurfaceKey, id material.ID) {
	if pipeline := p.From.pipeline(key); pipeline != p.pipeline {
		p.pipeline = pipeline
		p.pass.SetPipeline(pipeline)
	}
	if group := p.From.group(id); group != p.material {
		p.material = group
		p.pass.SetBindGroup(MaterialGroup, group, nil)
	}
}
