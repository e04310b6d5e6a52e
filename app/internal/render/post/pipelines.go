package post

import (
	"embed"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass holds what all views share. Each shader is compiled when it is first used.
type Pass struct {
	scope    *gpu.Scope
	bilinear *wgpu.Sampler
	noVolume gpu.Target // is bound where a 3D texture is not read

	pyramid *wgpu.Buffer // bloomCoarse's, and nil until first used
	// The two ways to bind an exposure, as group 1.
	metering, exposing *wgpu.BindGroupLayout

	count, judge                   kernel
	bloomFirst, bloomDown, bloomUp kernel
	bloomCoarse                    kernel
	localGather, localSpread       kernel
	encode, fxaa                   kernel
	merge, mergeUnlit              kernel
	tonemaps                       map[stages]*kernel
}

// kernel is an entry point of some WGSL files. Its textures are group 0.
type kernel struct {
	entry    string
	files    []string
	stages   stages
	layouts  []*wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline // nil until first used
}

// New returns the pass.
func New(scope *gpu.Scope) *Pass {
	p := &Pass{
		scope: scope, bilinear: frame.Bilinear(scope), tonemaps: map[stages]*kernel{},
		noVolume: volume(scope, "no volume", 1, 1, 1, wgpu.TextureUsageTextureBinding),
		metering: frame.ComputeLayout(scope, "metering", gpu.Uniform(), gpu.WritableStorage(), gpu.Uniform()),
		exposing: frame.ComputeLayout(scope, "exposing", gpu.Uniform(), gpu.Uniform(), gpu.Uniform()),
	}
	kernels := func(exposure *wgpu.BindGroupLayout, files []string, entries ...wgpu.BindGroupLayoutEntry) func(string) kernel {
		layouts := []*wgpu.BindGroupLayout{frame.ComputeLayout(scope, files[0], entries...), exposure}
		return func(entry string) kernel { return kernel{entry: entry, files: files, layouts: layouts} }
	}
	sampled, filtering := frame.Sampled(wgpu.TextureSampleTypeFloat), gpu.Sampler(wgpu.SamplerBindingTypeFiltering)

	meter := kernels(p.metering, []string{"meter.wgsl", "meter_judge.wgsl"}, sampled, gpu.WritableStorage())
	p.count, p.judge = meter("count"), meter("judge")
	bloom := kernels(p.exposing, []string{"bloom.wgsl"}, sampled, sampled, filtering, frame.Written(frame.RadianceFormat))
	p.bloomFirst, p.bloomDown, p.bloomUp = bloom("first"), bloom("down"), bloom("up")
	p.bloomCoarse = kernels(p.exposing, []string{"bloom_coarse.wgsl", "bloom.wgsl"}, sampled, sampled, filtering, frame.Written(frame.RadianceFormat), gpu.WritableStorage())("coarse")
	grid := gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension3D)
	local := kernels(p.exposing, []string{"local.wgsl"}, sampled, grid, filtering, gpu.WritableTexture(frame.RadianceFormat, wgpu.TextureViewDimension3D))
	p.localGather, p.localSpread = local("gather"), local("spread")
	p.encode = kernels(p.exposing, []string{"tonemap.wgsl", "curves.wgsl"}, sampled, sampled, grid, grid, grid, filtering, sampled, frame.Written(frame.PictureFormat))("encode")
	p.fxaa = kernels(p.exposing, []string{"fxaa.wgsl"}, sampled, filtering, frame.Written(frame.PictureFormat))("fxaa")
	p.merge = kernels(p.exposing, []string{"merge.wgsl"}, sampled, sampled, frame.Written(frame.RadianceFormat), gpu.WritableStorage())("merge")
	p.mergeUnlit = p.merge
	p.mergeUnlit.stages.unlit = true
	return p
}

func (p *Pass) tonemapFor(used stages) *kernel {
	if p.tonemaps[used] == nil {
		p.tonemaps[used] = &kernel{entry: "tonemap", files: p.encode.files, stages: used, layouts: p.encode.layouts}
	}
	return p.tonemaps[used]
}

func (p *Pass) compile(k *kernel) *wgpu.ComputePipeline {
	if k.pipeline == nil {
		shader := p.scope.Shader(k.files[0], wgsl.Join(k.stages.constants(), source(k.files...)))
		k.pipeline = p.scope.ComputePipeline(shader, k.entry, k.layouts...)
	}
	return frame.Must(k.pipeline, p.scope.Err())
}

func source(files ...string) wgsl.Source {
	return wgsl.Join(
		wgsl.Const("TILE_WIDTH", uint32(tileWidth)), wgsl.Const("TILE_HEIGHT", uint32(tileHeight)),
		wgsl.Const("BLOOM_CELL", int32(bloomCell)), wgsl.Const("BLOOM_SMALLEST_SIDE", uint32(bloomSmallestSide)),
		wgsl.Const("LOCAL_SLICES", uint32(localSlices)), wgsl.Const("LOCAL_TILE", uint32(localTile)), wgsl.Const("LOCAL_ROUNDS", uint32(localRounds)),
		wgsl.Const("METER_COLUMNS", uint32(meterColumns)), wgsl.Const("METER_ROWS", uint32(meterRows)),
		wgsl.Const("METER_TILE", uint32(meterTile)), wgsl.Const("BINS", uint32(meterBins)),
		frame.ColorShader(), wgsl.Embedded(shaders, "exposure.wgsl", "common.wgsl"), wgsl.Embedded(shaders, files...))
}

// begin returns a compute pass in which kernels read a view's exposure.
func (p *Pass) begin(c *frame.Context, name string, e *exposure) *wgpu.ComputePassEncoder {
	group := e.bind(c, p.exposing, e.newest)
	pass := c.Compute(name)
	pass.SetBindGroup(1, group, nil)
	return pass
}

// use sets a kernel and its textures.
func (p *Pass) use(c *frame.Context, pass *wgpu.ComputePassEncoder, k *kernel, entries ...wgpu.BindGroupEntry) {
	pass.SetPipeline(p.compile(k))
	pass.SetBindGroup(0, c.Bind(k.entry, k.layouts[0], gpu.Entries(0, entries...)), nil)
}

// dispatch runs a kernel with an invocation for each texel of a size.
func (p *Pass) dispatch(c *frame.Context, pass *wgpu.ComputePassEncoder, k *kernel, size image.Point, entries ...wgpu.BindGroupEntry) {
	p.use(c, pass, k, entries...)
	pass.DispatchWorkgroups(gpu.Workgroups(size.X, tileWidth), gpu.Workgroups(size.Y, tileHeight), 1)
}

// run is [Pass.begin] and then [Pass.dispatch].
func (p *Pass) run(c *frame.Context, name string, e *exposure, k *kernel, size image.Point, entries ...wgpu.BindGroupEntry) {
	pass := p.begin(c, name, e)
	p.dispatch(c, pass, k, size, entries...)
}
