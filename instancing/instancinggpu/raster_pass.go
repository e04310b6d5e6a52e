package instancinggpu

import (
	"errors"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

const (
	planThreads     = 256
	triangleThreads = 128
	// The counts of triangles and blocks are on the GPU, so threads loop over them. These many workgroups
	// fill the largest GPUs, and keep the loops short even in a small picture: Mesa 22 cuts long ones off.
	triangleGroups      = 2048
	pixelsPerBlockGroup = 256
	leastBlockGroups    = 1024
)

type rasterPasses struct {
	planLayout, fillLayout, readLayout             *wgpu.BindGroupLayout
	number, triangles, blocks, showDepth, identify *wgpu.ComputePipeline
}

func rasterSource(positionStride int, files ...string) wgsl.Source {
	return wgsl.Join(
		instancing.Shader(wgsl.Slot{}), instancing.HitShader(wgsl.Slot{Group: 1}),
		wgsl.Const("TWO_SIDED", twoSidedKind), wgsl.Const("MIRRORED", mirroredKind), wgsl.Const("POSITION_STRIDE", uint32(positionStride/4)),
		wgsl.Const("PLAN_THREADS", uint32(planThreads)), wgsl.Const("TRIANGLE_THREADS", uint32(triangleThreads)),
		wgsl.Embedded(shaders, "raster.wgsl"), wgsl.Embedded(shaders, files...))
}

func newRasterPasses(scope *gpu.Scope, positionStride int) (p rasterPasses) {
	read, write, uniform := gpu.Storage(), gpu.WritableStorage(), gpu.Uniform()
	layout := func(entries ...wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
		return scope.Layout("raster", gpu.LayoutEntries(0, wgpu.ShaderStageCompute, entries...))
	}
	depth, words := gpu.WritableTexture(rasterDepthFormat, wgpu.TextureViewDimension2D), gpu.WritableTexture(hitFormat, wgpu.TextureViewDimension2D)
	p.planLayout = layout(read, read, write, write, read, uniform)
	p.fillLayout = layout(read, read, read, read, read, uniform, read, write, write)
	p.readLayout = layout(read, read, read, read, read, uniform, read, depth, words, words)

	p.number = scope.ComputePipeline(scope.Shader("raster", rasterSource(positionStride, "raster_plan.wgsl")), "number", p.planLayout)
	fill := scope.Shader("raster", rasterSource(positionStride, "raster_clip.wgsl", "raster_queue.wgsl", "raster_fill.wgsl"))
	p.triangles, p.blocks = scope.ComputePipeline(fill, "triangles", p.fillLayout), scope.ComputePipeline(fill, "blocks", p.fillLayout)
	reading := scope.Shader("raster", rasterSource(positionStride, "raster_read.wgsl"))
	p.showDepth, p.identify = scope.ComputePipeline(reading, "show_depth", p.readLayout), scope.ComputePipeline(reading, "identify", p.readLayout)
	return p
}

// draw records one phase, and then reads the pixels with a pipeline.
func (r *Rasteriser) draw(encoder *wgpu.CommandEncoder, timer *gpu.Timer, list *List, phase int, read *wgpu.ComputePipeline) error {
	if err := r.setPhase(encoder, list, phase); err != nil {
		return err
	}
	c, p, uniform := r.culler, &r.passes, gpu.Bind(r.phases[phase].buffer)
	indices, queue, pixels := gpu.Bind(c.indices.handle), gpu.Bind(r.canvas.queue), gpu.Bind(r.canvas.pixels)
	planning, planErr := r.planGroup[phase].Get(c.device, "raster", p.planLayout,
		gpu.Entries(0, gpu.Bind(list.draws.handle), gpu.Bind(r.taken.handle), queue, gpu.Bind(r.plan.handle), indices, uniform))
	common := append(list.Entries(0), gpu.Entries(instancing.Bindings, gpu.Bind(r.plan.handle), indices, uniform)...)
	filling, fillErr := r.fillGroup[phase].Get(c.device, "raster", p.fillLayout,
		common, gpu.Entries(uint32(len(common)), gpu.Bind(c.streams[0].handle), queue, pixels))
	reading, readErr := r.readGroup[phase].Get(c.device, "raster", p.readLayout,
		common, gpu.Entries(uint32(len(common)), pixels, gpu.Bind(r.canvas.depth.View), gpu.Bind(r.canvas.hits.View), gpu.Bind(r.canvas.tiles.View)))
	if err := errors.Join(planErr, fillErr, readErr); err != nil {
		return err
	}

	pass := timer.Compute(encoder, "raster")
	defer gpu.End(pass)
	run := func(pipeline *wgpu.ComputePipeline, x, y uint32) {
		pass.SetPipeline(pipeline)
		pass.DispatchWorkgroups(x, y, 1)
	}
	size := image.Pt(int(r.now.size[0]), int(r.now.size[1]))
	pass.SetBindGroup(0, planning, nil)
	run(p.number, 1, 1)
	pass.SetBindGroup(0, filling, nil)
	run(p.triangles, triangleGroups, 1)
	run(p.blocks, uint32(min(max(size.X*size.Y/pixelsPerBlockGroup, leastBlockGroups), maxWorkgroups)), 1)
	pass.SetBindGroup(0, reading, nil)
	run(read, gpu.Workgroups(size.X, instancing.HitTile), gpu.Workgroups(size.Y, instancing.HitTile))
	return nil
}

func (r *Rasteriser) setPhase(encoder *wgpu.CommandEncoder, list *List, phase int) error {
	for _, run := range r.runs {
		if !list.holds(run.Run) {
			return errors.New("instancing: a run to rasterise is not from the list's last cull")
		}
	}
	if len(r.draws) == 0 || len(list.rows.ofView) <= Late {
		return errors.New("instancing: rasterising starts with List.CullEarly and Rasteriser.DrawEarly")
	}
	now, was := r.now, &r.phases[phase]
	now.firstDraw, now.firstStretch = uint32(list.firstDraw(phase)), uint32(phase)*now.stretches
	if now == was.params {
		return nil
	}
	was.params = now
	return r.culler.send(encoder, was.buffer, gpu.Bytes(&was.params))
}
