package gbuffer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// resolvePass fills the G-buffer in compute. The instancing library draws a visibility buffer, which has
// each pixel's triangle, and a dispatch for each run evaluates its material there.
type resolvePass struct {
	scope  *gpu.Scope
	scene  *gpuscene.Scene
	wanted bool // unless the frame says otherwise

	// Made when first used.
	rasteriser *instancinggpu.Rasteriser
	layout     *wgpu.BindGroupLayout
	numbers    *wgpu.Buffer // each run's, at a dynamic offset
	pipelines  map[resolveKey]*wgpu.ComputePipeline
	depth      *depthCopier
	noMotion   gpu.Target // bound in a view that has none
}

type resolveKey struct {
	variant material.Variant
	moving  bool
}

const (
	// mostResolved bounds the dispatches, each of which looks at the whole picture. Further runs go to the hardware.
	mostResolved = 128
	numberStride = 256
)

// The bindings of resolve.wgsl's group, after the visible instances.
const (
	hitBinding      = gpuscene.PreviousBinding + 1
	geometryBinding = hitBinding + instancing.HitBindings
	resolveBinding  = geometryBinding + geometry.PaintStream + 1
)

// takes reports whether a view's whole surfaces are to be drawn in compute.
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
	const compute = wgpu.ShaderStageCompute
	words, number := frame.Written(Format), gpu.Uniform()
	number.Buffer.HasDynamicOffset = true
	p.layout = p.scope.Layout("resolve", slices.Concat(
		instancinggpu.LayoutEntries(0, compute), instancinggpu.PreviousLayoutEntries(gpuscene.PreviousBinding, compute), instancinggpu.HitLayoutEntries(hitBinding, compute),
		gpu.LayoutEntries(geometryBinding, compute, gpu.Storage(), gpu.Storage(), gpu.Storage(), words, words, number, frame.Written(MotionFormat))))
	p.noMotion = p.scope.Target("no motion", 1, 1, MotionFormat, frame.Computed)
	var numbers [mostResolved][numberStride / 4]uint32
	for i := range numbers {
		numbers[i][1] = uint32(i) // as in struct Run
	}
	p.numbers = p.scope.BufferWith("run numbers", gpu.Bytes(&numbers), wgpu.BufferUsageUniform)
	p.pipelines, p.depth = map[resolveKey]*wgpu.ComputePipeline{}, newDepthCopier(p.scope)
	return p.scope.Err()
}

// record starts the G-buffer with some runs, and finishes the cull.
func (p *resolvePass) record(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g GBuffer, runs []instancinggpu.RasterRun) {
	picture := instancinggpu.RasterView{Camera: v.Eye, Origin: v.Transform.Position, Width: v.Size.X, Height: v.Size.Y, Runs: runs}
	frame.Check(p.rasteriser.DrawEarly(c.Encoder, c.Timer, visible.List, picture))
	frame.Check(visible.CullLate(c.Encoder, c.Timer, p.rasteriser.Depth()))
	frame.Check(p.rasteriser.DrawLate(c.Encoder, c.Timer, visible.List))
	g.Depth.Readable, g.Depth.copier = gpu.Target{View: p.rasteriser.Depth()}, p.depth

	stream := func(i int) wgpu.BindGroupEntry { return gpu.Bind(p.scene.Culler.Vertices(i)) }
	group := c.Bind("resolve", p.layout, visible.Entries(0), p.scene.Culler.PreviousEntries(gpuscene.PreviousBinding), p.rasteriser.Entries(hitBinding), gpu.Entries(geometryBinding,
		stream(geometry.PositionStream), stream(geometry.BasisStream), stream(geometry.PaintStream),
		gpu.Bind(g.Core.View), gpu.Bind(g.Extra.View), wgpu.BindGroupEntry{Buffer: p.numbers, Size: 8}, gpu.Bind(cmp.Or(g.Motion, p.noMotion).View)))
	pass := c.Compute("resolve", v.Group)
	defer gpu.End(pass)
	var bound *wgpu.ComputePipeline
	for i, run := range runs {
		if pipeline := p.pipeline(resolveKey{material.Variant(run.Pipeline), g.Motion.View != nil && p.scene.World.MayMove(run.Run)}); pipeline != bound {
			bound = pipeline
			pass.SetPipeline(pipeline)
		}
		pass.SetBindGroup(gpuscene.VisibleGroup, group, []uint32{uint32(i * numberStride)})
		pass.SetBindGroup(gpuscene.MaterialGroup, p.scene.Materials.Group(world.MaterialOf(run.Run)), nil)
		pass.DispatchWorkgroups(gpu.Workgroups(v.Size.X, instancing.HitTile), gpu.Workgroups(v.Size.Y, instancing.HitTile), 1)
		c.Counters.DrawCalls++
	}
}

func (p *resolvePass) pipeline(key resolveKey) *wgpu.ComputePipeline {
	if p.pipelines[key] == nil {
		at := func(binding uint32) wgsl.Slot { return wgsl.Slot{Group: gpuscene.VisibleGroup, Binding: binding} }
		source := wgsl.Join(
			instancing.Shader(at(0)), instancing.HitShader(at(hitBinding)), geometry.FetchShader(at(geometryBinding)), at(resolveBinding).Consts("RESOLVE"),
			wgsl.Const("MOVING", key.moving), instancing.PreviousShader(at(gpuscene.PreviousBinding)), key.variant.PreviousShader(nil),
			key.variant.ComputeShader(gpuscene.MaterialGroup), LayoutShader(), wgsl.Embedded(shaders, "resolve.wgsl"))
		p.pipelines[key] = p.scope.ComputePipeline(p.scope.Shader("resolve", source), "resolve", p.scene.Layouts.View, p.layout, p.scene.Materials.Layout)
	}
	return frame.Must(p.pipelines[key], p.scope.Err())
}
