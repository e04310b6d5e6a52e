package particle

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles/particlesgpu"
	"github.com/sconce3d/sconce/sh/shgpu"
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

// litGrid is struct LitGrid in WGSL, which only the GPU writes.
type litGrid struct {
	Grid   [8]uint32
	Quad   [20]float32
	Radius float32
	_      [3]float32
}

// gridLighter lights billboards in compute, on a grid over each one's pixels. A large puff of smoke is
// shaded once for 36 of them, and its fragments only interpolate.
type gridLighter struct {
	list, read                  *gpu.Composition
	written                     *wgpu.BindGroupLayout
	measure, allot, link, light *wgpu.ComputePipeline // made when first used
}

// viewGrids is a view's storage for them.
type viewGrids struct {
	scope   *gpu.Scope
	room    gridRoom
	grids   *wgpu.Buffer
	written *wgpu.BindGroup
	read    gpu.Resources
}

// gridRoom counts all billboards, the lit ones, and rows of samples.
type gridRoom struct{ listed, lit, rows int }

func gridShader(group uint32, files ...string) wgsl.Source {
	return wgsl.Join(wgsl.Const("GRID_GROUP", group), wgsl.Const[uint32]("SAMPLES_A_ROW", samplesARow), wgsl.Const[uint32]("CHUNK", gridChunk),
		wgsl.Const[uint32]("GRID_WORKGROUP", gridWorkgroup), wgsl.Embedded(shaders, append(files, "billboard_grid_types.wgsl")...))
}

func gridLightShader() wgsl.Source {
	return gpu.Parts{particlesgpu.ListPart()}.Shader(2, frame.Shader(), shading.Shader(2), gridShader(1, "billboard_light.wgsl", "billboard_grid.wgsl"))
}

func (g *gridLighter) create(scope *gpu.Scope, groups *[4]*wgpu.BindGroupLayout) {
	const flat, shaded = wgpu.TextureViewDimension2D, wgpu.ShaderStageFragment | wgpu.ShaderStageCompute
	g.list = scope.Compose("billboard list", particlesgpu.ListPart())
	g.written = scope.Layout("billboard grids", gpu.LayoutEntries(0, wgpu.ShaderStageCompute,
		gpu.WritableStorage(), gpu.WritableStorage(), gpu.WritableTexture(frame.RadianceFormat, flat)))
	g.read = scope.Compose("billboard grids", gpu.Part{Layout: slices.Concat(
		gpu.LayoutEntries(0, shaded, gpu.Storage()),
		gpu.LayoutEntries(1, wgpu.ShaderStageVertex|wgpu.ShaderStageCompute, gpu.Storage()),
		gpu.LayoutEntries(2, shaded, gpu.Texture(wgpu.TextureSampleTypeFloat, flat))),
	}, shgpu.SkyPart(shaded))
	// The particles and the lights are too many buffers for one step, so they take turns in a group.
	shader := scope.Shader("billboard grids", gridLightShader())
	g.measure = scope.ComputePipeline(shader, "measure", groups[frame.ViewGroup], g.written, g.list.Layout)
	g.allot = scope.ComputePipeline(shader, "allot", groups[frame.ViewGroup], g.written)
	g.link = scope.ComputePipeline(shader, "link", groups[frame.ViewGroup], g.written)
	g.light = scope.ComputePipeline(shader, "light", groups[frame.ViewGroup], g.written, groups[gpuscene.ShadingGroup])
}

// record lights at most a number of the listed billboards, and returns their grids, for the first part of g.read.
func (g *gridLighter) record(c *frame.Context, v *frame.View, list *particlesgpu.View, lights gpuscene.Lights, listed, lit int) gpu.Resources {
	own := frame.Keep(v, footprint.Particles, func(scope *gpu.Scope) *viewGrids { return &viewGrids{scope: frame.Own(scope, gpu.NewScope(c.Device))} })
	round := func(count int) int { return 1 << bits.Len(uint(count)) }
	rows := (min(v.Size.X*v.Size.Y, mostGridSamples)+2*gridChunk*round(lit))/samplesARow + 1
	own.reserve(g, gridRoom{round(listed), round(lit), rows})
	frame.Check(gpu.Outside(c.Encoder()).TryClearBuffer(own.grids, 0, gridsHeaderSize))
	pass := c.Compute("billboard light", v.Group, own.written, c.Compose(g.list, list.ListEntries))
	run := func(pipeline *wgpu.ComputePipeline, threads int) {
		pass.SetPipeline(pipeline)
		pass.DispatchWorkgroups(samplesARow/gridWorkgroup, gpu.Workgroups(threads, samplesARow), 1)
	}
	run(g.measure, listed)
	run(g.allot, lit)
	run(g.link, lit*gridWorkgroup)
	pass.SetBindGroup(2, lights.Group, nil)
	run(g.light, rows*samplesARow)
	return own.read
}

func (own *viewGrids) reserve(g *gridLighter, room gridRoom) {
	if room == own.room {
		return
	}
	own.scope.Release()
	own.room = gridRoom{}
	own.grids = own.scope.Buffer("billboard grids", gridsHeaderSize+room.lit*int(unsafe.Sizeof(litGrid{})), wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)
	links := own.scope.Buffer("billboard links", 4*(room.listed+room.rows*samplesARow/gridChunk), wgpu.BufferUsageStorage)
	samples := own.scope.Target("billboard light", samplesARow, room.rows, frame.RadianceFormat, frame.Computed)
	entries := gpu.Entries(0, gpu.Bind(own.grids), gpu.Bind(links), gpu.Bind(samples.View))
	own.written, own.read = own.scope.BindGroup("billboard grids", g.written, entries), gpu.OwnEntries(entries...)
	own.room = frame.Must(room, own.scope.Err())
}
