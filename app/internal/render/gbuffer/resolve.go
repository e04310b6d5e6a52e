package gbuffer

import (
	"cmp"
	"errors"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// resolvePass fills the G-buffer in compute. The instancing library draws a visibility buffer, which has
// each pixel's triangle, and a dispatch for each kind of material evaluates it there.
type resolvePass struct {
	scope  *gpu.Scope
	scene  *gpuscene.Scene
	wanted bool // unless the frame says otherwise

	// Made when first used.
	rasteriser *instancinggpu.Rasteriser
	group      *gpu.Composition
	kernels    gpuscene.Kernels
	pipelines  map[bool]*gpuscene.Computed[*wgpu.ComputePipeline] // by whether they write motion
	depth      *depthCopier
	noMotion   gpu.Target // bound in a view that has none
}

const (
	// mostResolved bounds the dispatches, each of which looks at the whole picture. Further runs go to the hardware.
	mostResolved = 128
	// usualGroups fill the largest GPUs. As a prime, it spreads a workgroup's tiles over the columns.
	usualGroups = 1049
)

// groupsFor returns the size of a dispatch: at least a thread for each tile, and at most a workgroup.
func groupsFor(size image.Point) uint32 {
	tiles := int(gpu.Workgroups(size.X, instancing.HitTile) * gpu.Workgroups(size.Y, instancing.HitTile))
	return max(gpu.Workgroups(tiles, instancing.HitTile*instancing.HitTile), uint32(min(tiles, usualGroups)))
}

// parts are those of resolve.wgsl's group.
func (p *resolvePass) parts(hooked bool) gpu.Parts {
	const compute = wgpu.ShaderStageCompute
	words, runs := frame.Written(Format), gpu.Uniform()
	runs.Buffer.HasDynamicOffset = true
	return gpu.Parts{
		instancinggpu.Part(compute), instancinggpu.PreviousPart(compute), instancinggpu.HitPart(compute), gpuscene.StreamsPart(), p.scene.Effects.Part(compute).If(hooked),
		gpu.OwnPart(compute, words, words, runs, frame.Written(MotionFormat)).Named("RESOLVE"),
	}
}

// takes reports whether a view's surfaces are to be drawn in compute.
func (p *resolvePass) takes(c *frame.Context, v *frame.View) bool {
	asked := c.Raster == command.RasterCompute
	if !asked && (c.Raster == command.RasterHardware || !p.wanted) {
		return false
	}
	err := p.prepare()
	if errors.Is(err, instancinggpu.ErrNoAtomics) && !asked {
		p.wanted = false
		return false
	}
	frame.Check(err)
	return p.rasteriser.Fits(v.Size.X, v.Size.Y)
}

func (p *resolvePass) prepare() (err error) {
	if p.rasteriser != nil {
		return p.scope.Err()
	}
	if p.rasteriser, err = p.scene.Culler.NewRasteriser(); err != nil {
		return err
	}
	p.scope.Adopt(p.rasteriser)
	p.group = p.scope.Compose("resolve", p.parts(false)...)
	p.noMotion = p.scope.Target("no motion", 1, 1, MotionFormat, frame.Computed)
	p.pipelines, p.depth = map[bool]*gpuscene.Computed[*wgpu.ComputePipeline]{false: p.newPipelines(false), true: p.newPipelines(true)}, newDepthCopier(p.scope)
	p.kernels = p.scene.NewKernels(p.scope, gpuscene.KernelPass{
		Name: "raster", Source: wgsl.Join(frame.Shader(), wgsl.Embedded(shaders, "raster.wgsl")), View: p.scene.Layouts.View, Discards: discards, Compile: p.rasteriser.NewKernel,
	})
	return p.scope.Err()
}

func discards(variant material.Variant) bool { return variant.Holed() || variant.Fading() }

// draws reports whether the compute rasteriser can draw a variant exactly as the hardware does.
func (p *resolvePass) draws(variant material.Variant) bool {
	return !variant.Strokes() && !variant.Blended() && !p.scene.Materials.Program(variant).NeedsFragments()
}

// giveKernels gives one to each run whose material moves or cuts its triangles.
func (p *resolvePass) giveKernels(c *frame.Context, v *frame.View, visible *gpuscene.Visible, runs []instancinggpu.RasterRun) {
	for i := range runs {
		run := &runs[i]
		variant := material.Variant(run.Pipeline)
		if !variant.Shaped() && !variant.Fading() {
			if !variant.Masked() {
				continue
			}
			variant = variant.Receiver(false)
		}
		run.Kernel = p.kernels.Of(variant)
		run.Groups = [...]*wgpu.BindGroup{v.Group, p.kernels.Shapes(c, visible.Decals.Entries), p.scene.Materials.Group(world.MaterialOf(run.Run))}
	}
}

// record starts the G-buffer with some runs, and finishes the cull.
func (p *resolvePass) record(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g GBuffer, runs []instancinggpu.RasterRun) {
	p.giveKernels(c, v, visible, runs)
	picture := instancinggpu.RasterView{Camera: v.Eye, Origin: v.Transform.Position, Width: v.Size.X, Height: v.Size.Y, Runs: runs}
	frame.Check(p.rasteriser.DrawEarly(c.Encoder(), c.Timer, visible.List, picture))
	frame.Check(visible.CullLate(c.Encoder(), c.Timer, p.rasteriser.Depth()))
	c.Split()
	frame.Check(p.rasteriser.DrawLate(c.Encoder(), c.Timer, visible.List))
	g.Depth.Readable, g.Depth.copier = gpu.Target{View: p.rasteriser.Depth()}, p.depth

	planned := beginDispatches(v)
	for i := range runs {
		run, variant := runs[i].Run, material.Variant(runs[i].Pipeline)
		pipeline := p.pipelines[g.Motion.View != nil && p.scene.World.MayMove(run)].Of(variant)
		planned.add(i, variant, pipeline, p.scene.Materials, world.MaterialOf(run))
	}
	planned.upload(c)
	group := c.Compose(p.group, visible.Entries, p.scene.Culler.PreviousEntries, p.rasteriser.Entries, p.scene.StreamEntries, visible.Decals.Entries,
		gpu.OwnEntries(gpu.Bind(g.Core.View), gpu.Bind(g.Extra.View), planned.entry(), gpu.Bind(cmp.Or(g.Motion, p.noMotion).View)))
	pass, workgroups := c.Compute("resolve", v.Group), groupsFor(v.Size)
	var bound *wgpu.ComputePipeline
	for i := range planned.all {
		d := &planned.all[i]
		if d.pipeline != bound {
			bound = d.pipeline
			pass.SetPipeline(bound)
		}
		pass.SetBindGroup(gpuscene.VisibleGroup, group, []uint32{d.offset})
		pass.SetBindGroup(gpuscene.MaterialGroup, planned.materialGroup(c, d, p.scene.Materials), nil)
		pass.DispatchWorkgroups(workgroups, 1, 1)
		c.Counters.DrawCalls++
	}
}

func (p *resolvePass) newPipelines(moving bool) *gpuscene.Computed[*wgpu.ComputePipeline] {
	return gpuscene.NewComputed(p.scope, p.scene, gpuscene.VisibleGroup, p.parts, func(scope *gpu.Scope, variant material.Variant, source wgsl.Source) *wgpu.ComputePipeline {
		source = wgsl.Join(
			wgsl.Const("MOVING", moving), wgsl.Const[uint32]("MOST_RUNS", mostResolved), variant.PreviousShader(p.scene.Materials.Program(variant)),
			source, LayoutShader(), wgsl.Embedded(shaders, "resolve.wgsl"))
		return scope.ComputePipeline(scope.Shader("resolve", source), "resolve", p.scene.Layouts.View, p.group.Layout, p.scene.Materials.Layout)
	})
}
