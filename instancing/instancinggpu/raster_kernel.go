package instancinggpu

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

// KernelConfig is a host's code for a compute rasteriser, which takes the place of a vertex and a fragment stage.
type KernelConfig struct {
	Label string
	// Source is WGSL that may use all of [instancing.Shader] and instancing_weights. It must declare
	//
	//	fn instancing_corners(slot: u32, vertices: vec3u, origin: vec3f, clip_from_relative: mat4x4f) -> mat3x4f
	//	fn instancing_covers(pixel: vec2u, weights: InstancingWeights) -> bool
	//
	// The first returns a triangle's corners in clip space. The second is called after it in the same invocation, for
	// pixels of that triangle, and returns false to discard one.
	Source wgsl.Source
	// Discards says that instancing_covers may return false. Otherwise it is not called.
	Discards bool
	// Groups are the layouts of the source's bind groups, from 0 on: at most three, with four storage buffers in all,
	// or five if the rasteriser has no target.
	Groups []*wgpu.BindGroupLayout
}

// RasterKernel is a compiled [KernelConfig].
type RasterKernel struct {
	core              *rasterCore
	group             uint32 // the rasteriser's own, which comes last
	triangles, blocks *wgpu.ComputePipeline
}

const (
	maxKernelGroups  = 3
	pixelsBinding    = 5 // in a kernel's group, if it has a target
	instancesBinding = 6 // in every step's group
)

// rasterTarget is a kind of pixel, and how to share out the work on it.
type rasterTarget struct {
	file string
	// One thread fills a triangle whose box has at most this many pixels.
	smallBox int32
	// The queue has an entry for so many pixels. It fills only if triangles that are just too large cover them many times.
	pixelsPerEntry int
}

var (
	// A camera sees few triangles, so the longest thread sets the time. Shadow maps have enough to keep all busy.
	hitsTarget  = rasterTarget{"raster_hits.wgsl", 64, 4}
	depthTarget = rasterTarget{"raster_depth.wgsl", 256, 16}
	noTarget    = rasterTarget{"raster_none.wgsl", 256, 16}
)

func rasterSource(group uint32, files ...string) wgsl.Source {
	return wgsl.Join(
		instancing.PartialShader(wgsl.Slot{Group: group, Binding: instancesBinding}),
		instancing.HitShader(wgsl.Slot{Group: group, Binding: 16}), // for its functions: the textures are not bound
		wgsl.Const("INSTANCING_CLOSED", closedKind), wgsl.Const("INSTANCING_TWO_SIDED", twoSidedKind), wgsl.Const("INSTANCING_BACKWARDS", mirroredKind),
		wgsl.Const[uint32]("INSTANCING_MOST_VIEWS", mostRasterViews), wgsl.Const[uint32]("INSTANCING_STRETCH_WORDS", stretchWords),
		wgsl.Const[uint32]("INSTANCING_TABLE_WIDTH", tableWidth), wgsl.Const[uint32]("INSTANCING_THREADS", kernelThreads),
		wgsl.Embedded(shaders, "raster.wgsl"), wgsl.Embedded(shaders, files...))
}

func listSource() wgsl.Source { return instancing.Shader(wgsl.Slot{Binding: instancesBinding}) }

func directSource(files ...string) wgsl.Source {
	return wgsl.Join(listSource(), rasterSource(0, "raster_direct.wgsl"), wgsl.Embedded(shaders, files...))
}

func planSource() wgsl.Source {
	return wgsl.Join(listSource(), rasterSource(0), wgsl.Const[uint32]("CHUNK", planChunk), source("raster_plan.wgsl"))
}

func (r *rasterCore) plainKernel() *RasterKernel {
	if r.plain == nil {
		stride := wgsl.Const("POSITION_STRIDE", uint32(r.culler.scene.VertexStrides()[0]/4))
		r.plain = r.compile(r.scope, KernelConfig{Label: "raster", Source: wgsl.Join(stride, directSource("raster_plain.wgsl"))}, r.plainLayout)
	}
	return r.plain
}

func (r *rasterCore) newKernel(scope *gpu.Scope, config KernelConfig) *RasterKernel {
	config.Source = wgsl.Join(config.Source, wgsl.Embedded(shaders, "raster_table.wgsl"))
	return r.compile(scope, config, r.hostLayout)
}

func (r *rasterCore) compile(scope *gpu.Scope, config KernelConfig, own *wgpu.BindGroupLayout) *RasterKernel {
	smallBox, blockWidth, blocks := r.target.smallBox, int32(64), "instancing_blocks"
	if config.Discards { // each pixel then waits for memory, so no thread takes many
		smallBox, blockWidth, blocks = 16, 32, "instancing_tested_blocks"
	}
	k := &RasterKernel{core: r, group: uint32(len(config.Groups))}
	shader := scope.Shader(config.Label, wgsl.Join(config.Source,
		wgsl.Const("INSTANCING_DISCARDS", config.Discards), wgsl.Const("INSTANCING_SMALL_BOX", smallBox), wgsl.Const("INSTANCING_BLOCK_WIDTH", blockWidth),
		rasterSource(k.group, r.target.file, "raster_triangle.wgsl", "raster_clip.wgsl", "raster_outline.wgsl", "raster_queue.wgsl", "raster_fill.wgsl", "raster_blocks.wgsl")))
	groups := append(slices.Clip(config.Groups), own)
	k.triangles, k.blocks = scope.ComputePipeline(shader, "instancing_triangles", groups...), scope.ComputePipeline(shader, blocks, groups...)
	return k
}
