package post

import (
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// Pipelines holds what all views share. Each shader is compiled when it is first used.
type Pipelines struct {
	scope    *gpu.Scope
	queue    *wgpu.Queue
	bilinear *wgpu.Sampler

	// The two ways to bind an Exposure, as group 1.
	metering, exposing *wgpu.BindGroupLayout

	count, judge                      kernel
	bloomFirst, bloomDown, bloomUp    kernel
	tonemap, tonemapBloom, encode     kernel
	fxaa                              kernel
	accumulate, resolve               kernel
	accumulatePicture, resolvePicture kernel
	gain                              kernel
}

// kernel is an entry point of some WGSL files. Its textures are group 0.
type kernel struct {
	entry    string
	files    []string
	layouts  []*wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline // nil until first used
}

// New returns the pipelines of a device.
func New(device *wgpu.Device) (*Pipelines, error) {
	scope := gpu.NewScope(device)
	p := &Pipelines{scope: scope, queue: device.GetQueue()}
	p.bilinear = scope.Sampler(wgpu.SamplerDescriptor{
		Label:        "post",
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
		MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear,
	})
	p.describeExposure()
	p.describeMeter()
	p.describeBloom()
	p.describeTonemap()
	p.describeFXAA()
	p.describeAccumulation()
	p.describeGain()
	if err := scope.Err(); err != nil {
		p.Release()
		return nil, err
	}
	return p, nil
}

// Release frees the pipelines. Chains and exposures are released on their own.
func (p *Pipelines) Release() {
	p.scope.Release()
	p.queue.Release()
}

func newKernel(file, entry string, layouts ...*wgpu.BindGroupLayout) kernel {
	return kernel{files: []string{file}, entry: entry, layouts: layouts}
}

// compile makes the pipelines that are still missing.
func (p *Pipelines) compile(kernels ...*kernel) error {
	for _, k := range kernels {
		if k.pipeline == nil {
			k.pipeline = p.scope.ComputePipeline(p.scope.Shader(k.files[0], source(k.files...)), k.entry, k.layouts...)
		}
	}
	return p.scope.Err()
}

func source(files ...string) wgsl.Source {
	return wgsl.Join(
		wgsl.Const("TILE_WIDTH", uint32(tileWidth)), wgsl.Const("TILE_HEIGHT", uint32(tileHeight)),
		wgsl.Const("BLOOM_CELL", int32(bloomCell)),
		wgsl.Const("METER_COLUMNS", uint32(meterColumns)), wgsl.Const("METER_ROWS", uint32(meterRows)),
		wgsl.Const("METER_TILE", uint32(meterTile)), wgsl.Const("BINS", uint32(meterBins)),
		exposureStruct(), wgsl.Embedded(shaders, "common.wgsl"), wgsl.Embedded(shaders, files...))
}

func (p *Pipelines) layout(label string, entries ...wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
	return p.scope.Layout(label, gpu.LayoutEntries(0, wgpu.ShaderStageCompute, entries...))
}

func sampled() wgpu.BindGroupLayoutEntry {
	return gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D)
}

func written(format wgpu.TextureFormat) wgpu.BindGroupLayoutEntry {
	return gpu.WritableTexture(format, wgpu.TextureViewDimension2D)
}

func filtering() wgpu.BindGroupLayoutEntry { return gpu.Sampler(wgpu.SamplerBindingTypeFiltering) }

// step is a kernel bound to its textures.
type step struct {
	kernel        *kernel
	textures      *wgpu.BindGroup
	columns, rows uint32 // of workgroups
}

// newStep returns a step with an invocation for each texel of a size.
func newStep(scope *gpu.Scope, k *kernel, width, height int, entries ...wgpu.BindGroupEntry) step {
	textures := scope.BindGroup(k.entry, k.layouts[0], gpu.Entries(0, entries...))
	return step{k, textures, gpu.Workgroups(width, tileWidth), gpu.Workgroups(height, tileHeight)}
}

func (s step) dispatch(pass *wgpu.ComputePassEncoder) {
	pass.SetPipeline(s.kernel.pipeline)
	pass.SetBindGroup(0, s.textures, nil)
	pass.DispatchWorkgroups(s.columns, s.rows, 1)
}
