package render

import (
	"errors"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// resolvePass fills the G-buffer in compute: the instancing library finds each pixel's triangle, and a
// dispatch for each run evaluates its material there.
type resolvePass struct {
	scope  *gpu.Scope
	scene  *scene
	view   *wgpu.BindGroupLayout
	wanted bool // unless the frame says otherwise

	// Made when first used.
	rasteriser *instancinggpu.Rasteriser
	layout     *wgpu.BindGroupLayout
	numbers    *wgpu.Buffer // each run's, at a dynamic offset
	pipelines  map[material.Variant]*wgpu.ComputePipeline
	depth      *depthCopy
}

const (
	// mostResolved bounds the dispatches, each of which looks at the whole picture. Further runs go to the hardware.
	mostResolved = 128
	numberStride = 256
)

// The bindings of resolve.wgsl's group, after the visible instances.
const (
	hitBinding      = instancing.Bindings
	geometryBinding = hitBinding + instancing.HitBindings
	resolveBinding  = geometryBinding + geometry.PaintStream + 1
)

// takes reports whether a view's whole surfaces are to be drawn in compute.
func (p *resolvePass) takes(rec *recording, v *view) (bool, error) {
	asked := rec.frame.Raster == RasterCompute
	if !asked && (rec.frame.Raster == RasterHardware || !p.wanted) || v.decals.labelled {
		return false, nil
	}
	if err := p.prepare(); errors.Is(err, instancinggpu.ErrNoAtomics) && !asked {
		p.wanted = false
		return false, nil
	} else if err != nil {
		return false, err
	}
	return p.rasteriser.Fits(v.Rect.Dx(), v.Rect.Dy()), nil
}

func (p *resolvePass) prepare() (err error) {
	if p.rasteriser != nil {
		return p.scope.Err()
	}
	if p.rasteriser, err = p.scene.culler.NewRasteriser(); err != nil {
		return err
	}
	p.scope.Adopt(p.rasteriser)
	const compute = wgpu.ShaderStageCompute
	words, number := gpu.WritableTexture(gbufferFormat, wgpu.TextureViewDimension2D), gpu.Uniform()
	number.Buffer.HasDynamicOffset = true
	entries := append(instancinggpu.LayoutEntries(0, compute), instancinggpu.HitLayoutEntries(hitBinding, compute)...)
	entries = append(entries, gpu.LayoutEntries(geometryBinding, compute, gpu.Storage(), gpu.Storage(), gpu.Storage(), words, words, number)...)
	p.layout = p.scope.Layout("resolve", entries)
	var numbers [mostResolved][numberStride / 4]uint32
	for i := range numbers {
		numbers[i][1] = uint32(i) // as in struct Run
	}
	p.numbers = p.scope.BufferWith("run numbers", gpu.Bytes(&numbers), wgpu.BufferUsageUniform)
	p.pipelines, p.depth = map[material.Variant]*wgpu.ComputePipeline{}, newDepthCopy(p.scope)
	return p.scope.Err()
}

// record starts the picture with some runs, and finishes the cull.
func (p *resolvePass) record(rec *recording, v *view, runs []instancinggpu.RasterRun) error {
	picture := instancinggpu.RasterView{Camera: v.camera, Origin: v.Transform.Position, Width: v.Rect.Dx(), Height: v.Rect.Dy(), Runs: runs}
	if err := p.rasteriser.DrawEarly(rec.encoder, rec.timer, v.visible, picture); err != nil {
		return err
	}
	if err := v.visible.CullLate(rec.encoder, rec.timer, p.rasteriser.Depth()); err != nil {
		return err
	}
	if err := p.rasteriser.DrawLate(rec.encoder, rec.timer, v.visible); err != nil {
		return err
	}
	if err := p.shade(rec, v, runs); err != nil {
		return err
	}
	return v.targets.depthIn(rec, p.rasteriser.Depth(), p.depth)
}

func (p *resolvePass) shade(rec *recording, v *view, runs []instancinggpu.RasterRun) error {
	stream := func(i int) wgpu.BindGroupEntry { return gpu.Bind(p.scene.culler.Vertices(i)) }
	group, err := v.resolveCache.Get(p.scene.device, "resolve", p.layout, v.visible.Entries(0), p.rasteriser.Entries(hitBinding), gpu.Entries(geometryBinding,
		stream(geometry.PositionStream), stream(geometry.BasisStream), stream(geometry.PaintStream),
		gpu.Bind(v.targets.core.View), gpu.Bind(v.targets.extra.View), wgpu.BindGroupEntry{Buffer: p.numbers, Size: 8}))
	if err != nil {
		return err
	}
	pass := rec.timer.Compute(rec.encoder, "resolve")
	defer gpu.End(pass)
	pass.SetBindGroup(viewGroup, v.group, nil)
	var bound *wgpu.ComputePipeline
	for i, run := range runs {
		pipeline, err := p.pipeline(material.Variant(run.Pipeline))
		if err != nil {
			return err
		}
		if pipeline != bound {
			bound = pipeline
			pass.SetPipeline(pipeline)
		}
		pass.SetBindGroup(visibleGroup, group, []uint32{uint32(i * numberStride)})
		pass.SetBindGroup(materialGroup, p.scene.materials.Group(world.MaterialOf(run.Run)), nil)
		pass.DispatchWorkgroups(gpu.Workgroups(v.Rect.Dx(), instancing.HitTile), gpu.Workgroups(v.Rect.Dy(), instancing.HitTile), 1)
		rec.counters.DrawCalls++
	}
	return nil
}

func (p *resolvePass) pipeline(variant material.Variant) (*wgpu.ComputePipeline, error) {
	if p.pipelines[variant] == nil {
		at := func(binding uint32) wgsl.Slot { return wgsl.Slot{Group: visibleGroup, Binding: binding} }
		source := wgsl.Join(
			instancing.Shader(at(0)), instancing.HitShader(at(hitBinding)), geometry.FetchShader(at(geometryBinding)), at(resolveBinding).Consts("RESOLVE"),
			variant.ComputeShader(materialGroup), viewShader(), wgsl.Embedded(shaders, "gbuffer_layout.wgsl", "resolve.wgsl"))
		p.pipelines[variant] = p.scope.ComputePipeline(p.scope.Shader("resolve", source), "resolve", p.view, p.layout, p.scene.materials.Layout)
	}
	return p.pipelines[variant], p.scope.Err()
}
