package render

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

const (
	// More lit billboards than this must be small, and gain nothing from grids.
	mostGrids = 1 << 18
	// A view has as many samples as pixels, and at most this many.
	mostGridSamples = 1 << 22

	samplesARow     = 2048
	gridChunk       = 4 // samples that share one link to their grid
	gridWorkgroup   = 64
	gridsHeaderSize = 16 // the counters before the array
)

// litGrid is struct Lit in WGSL, which only the GPU writes.
type litGrid struct {
	Grid   [8]uint32
	Quad   [20]float32
	Radius float32
	_      [3]float32
}

// gridLighter lights billboards in compute, on a grid over each one's pixels. A large puff of smoke is
// shaded once for 36 of them, and its fragments only interpolate.
type gridLighter struct {
	list, written, read   *wgpu.BindGroupLayout
	measure, allot, light *wgpu.ComputePipeline // made when first used
}

// viewGrids is a view's storage for them.
type viewGrids struct {
	scope         *gpu.Scope
	room          gridRoom
	grids         *wgpu.Buffer
	written, read *wgpu.BindGroup
}

// gridRoom counts all billboards, the lit ones, and rows of samples.
type gridRoom struct{ listed, lit, rows int }

func gridShader(group uint32, files ...string) wgsl.Source {
	return wgsl.Join(wgsl.Const("GRID_GROUP", group), wgsl.Const[uint32]("SAMPLES_A_ROW", samplesARow), wgsl.Const[uint32]("CHUNK", gridChunk),
		wgsl.Const[uint32]("GRID_WORKGROUP", gridWorkgroup), wgsl.Embedded(shaders, append(files, "billboard_grid_types.wgsl")...))
}

func gridLightShader() wgsl.Source {
	return wgsl.Join(particles.ListShader(wgsl.Slot{Group: 2}), viewShader(), shading.Shader(2), gridShader(1, "billboard_light.wgsl", "billboard_grid.wgsl"))
}

func (g *gridLighter) create(scope *gpu.Scope, groups *[4]*wgpu.BindGroupLayout) {
	const flat = wgpu.TextureViewDimension2D
	g.list = scope.Layout("billboard list", particlesgpu.ListLayoutEntries(0))
	g.written = scope.Layout("billboard grids", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.WritableStorage(), gpu.WritableStorage(), gpu.WritableTexture(radianceFormat, flat)))
	g.read = scope.Layout("billboard grids", slices.Concat(
		gpu.LayoutEntries(0, wgpu.ShaderStageFragment, gpu.Storage()),
		gpu.LayoutEntries(1, wgpu.ShaderStageVertex, gpu.Storage()),
		gpu.LayoutEntries(2, wgpu.ShaderStageFragment, gpu.Texture(wgpu.TextureSampleTypeFloat, flat))))
	// The particles and the lights are too many buffers for one step, so they take turns in a group.
	shader := scope.Shader("billboard grids", gridLightShader())
	g.measure = scope.ComputePipeline(shader, "measure", groups[viewGroup], g.written, g.list)
	g.allot = scope.ComputePipeline(shader, "allot", groups[viewGroup], g.written)
	g.light = scope.ComputePipeline(shader, "light", groups[viewGroup], g.written, groups[shadingGroup])
}

// record lights at most a number of the listed billboards.
func (g *gridLighter) record(rec *recording, v *view, listed, lit int) error {
	own := &v.billboards.grids
	round := func(count int) int { return 1 << bits.Len(uint(count)) }
	rows := (min(v.Rect.Dx()*v.Rect.Dy(), mostGridSamples)+2*gridChunk*round(lit))/samplesARow + 1
	if err := own.reserve(g, v.scope.Device(), gridRoom{round(listed), round(lit), rows}); err != nil {
		return err
	}
	billboards, err := v.billboards.listed.Get(v.scope.Device(), "billboard list", g.list, v.billboards.list.ListEntries(0))
	if err != nil {
		return err
	}
	if err := rec.encoder.TryClearBuffer(own.grids, 0, gridsHeaderSize); err != nil {
		return err
	}
	pass := rec.timer.Compute(rec.encoder, "billboard light")
	defer gpu.End(pass)
	run := func(pipeline *wgpu.ComputePipeline, threads int) {
		pass.SetPipeline(pipeline)
		pass.DispatchWorkgroups(samplesARow/gridWorkgroup, gpu.Workgroups(threads, samplesARow), 1)
	}
	pass.SetBindGroup(0, v.group, nil)
	pass.SetBindGroup(1, own.written, nil)
	pass.SetBindGroup(2, billboards, nil)
	run(g.measure, listed)
	run(g.allot, lit)
	pass.SetBindGroup(2, v.shadingGroup, nil)
	run(g.light, rows*samplesARow)
	return nil
}

func (own *viewGrids) reserve(g *gridLighter, device *wgpu.Device, room gridRoom) error {
	if room == own.room {
		return nil
	}
	own.release()
	own.scope = gpu.NewScope(device)
	own.grids = own.scope.Buffer("billboard grids", gridsHeaderSize+room.lit*int(unsafe.Sizeof(litGrid{})), wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)
	links := own.scope.Buffer("billboard links", 4*(room.listed+room.rows*samplesARow/gridChunk), wgpu.BufferUsageStorage)
	samples := own.scope.Target("billboard light", samplesARow, room.rows, radianceFormat, wgpu.TextureUsageStorageBinding|wgpu.TextureUsageTextureBinding)
	entries := gpu.Entries(0, gpu.Bind(own.grids), gpu.Bind(links), gpu.Bind(samples.View))
	own.written, own.read = own.scope.BindGroup("billboard grids", g.written, entries), own.scope.BindGroup("billboard grids", g.read, entries)
	if own.scope.Err() == nil {
		own.room = room
	}
	return own.scope.Err()
}

func (own *viewGrids) release() {
	if own.scope != nil {
		own.scope.Release()
	}
	*own = viewGrids{}
}
