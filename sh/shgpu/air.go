package shgpu

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/air"
	"github.com/sconce3d/sconce/sh/internal/equirect"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

// airCubeSize is that of an atmosphere's reflections, which are filtered whenever its sun moves. It has three levels.
const airCubeSize = sh.MinCubeSize

// hourUniform mirrors Hour.
type hourUniform struct {
	Unused [4]uint32
	Sun    mgl32.Vec3
	SunUp  float32
	Moon   mgl32.Vec3
	SunU   float32
	Glow   mgl32.Vec3
	_      float32
	Ground mgl32.Vec3
	_      float32
	Mist   mgl32.Vec3
	_      float32
}

// airPasses compute an atmosphere into objects that they keep.
type airPasses struct {
	scope          *gpu.Scope
	hour, uniform  *wgpu.Buffer
	cube, view     *wgpu.TextureView
	tables, hourly []airStep
}

type airStep struct {
	pipeline   *wgpu.ComputePipeline
	group      *wgpu.BindGroup
	workgroups [3]uint32
}

// airBinding is one of those in air.wgsl.
type airBinding struct {
	binding  uint32
	layout   wgpu.BindGroupLayoutEntry
	resource wgpu.BindGroupEntry
}

func airShader() wgsl.Source {
	linear, square := ggx.Bands(airCubeSize / 2)
	return wgsl.Join(air.Shader(), sh.MathShader(), equirect.Shader(),
		wgsl.Const("GLOSSY_SIDE", uint32(airCubeSize/2)), wgsl.Const("GLOSSY_LINEAR", float32(linear)), wgsl.Const("GLOSSY_SQUARE", float32(square)),
		wgsl.Embedded(shaders, "cube_face.wgsl", "air.wgsl", "air_tables.wgsl", "air_view.wgsl", "air_light.wgsl"))
}

func newAirPasses(device *wgpu.Device, sampler *wgpu.Sampler) (*airPasses, error) {
	const rayCount, rayBytes, flat = air.RayColumns * air.SkyRows, 48, wgpu.TextureViewDimension2D
	scope := gpu.NewScope(device)
	table := func(label string, columns, rows int) *wgpu.TextureView {
		return scope.Target(label, columns, rows, texelFormat, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageStorageBinding).View
	}
	depths, scattered := table("sky optical depth", air.DepthColumns, air.DepthRows), table("sky scattering", air.ScatteredColumns, air.ScatteredRows)
	filtered := newCube(scope, "sky cube", airCubeSize, ggx.Levels(airCubeSize))
	p := &airPasses{
		scope: scope, cube: filtered.sampled(scope, 0, 0), view: table("sky view", air.ViewColumns, air.ViewRows),
		hour:    scope.Buffer("sky hour", int(unsafe.Sizeof(hourUniform{})), wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst),
		uniform: scope.Buffer("sky", int(unsafe.Sizeof(skyUniform{})), skyUniformUsage|wgpu.BufferUsageStorage),
	}
	read := func(binding uint32, view *wgpu.TextureView) airBinding {
		return airBinding{binding, gpu.Texture(wgpu.TextureSampleTypeFloat, flat), gpu.Bind(view)}
	}
	write := func(view *wgpu.TextureView) airBinding {
		return airBinding{5, gpu.WritableTexture(texelFormat, flat), gpu.Bind(view)}
	}
	level := func(i int) airBinding {
		const layers = wgpu.TextureViewDimension2DArray
		return airBinding{8, gpu.WritableTexture(texelFormat, layers), gpu.Bind(filtered.view(scope, layers, i, 1))}
	}
	linear := airBinding{0, gpu.Sampler(wgpu.SamplerBindingTypeFiltering), gpu.Bind(sampler)}
	hour := airBinding{1, gpu.Uniform(), gpu.Bind(p.hour)}
	uniform := airBinding{7, gpu.WritableStorage(), gpu.Bind(p.uniform)}
	rays := airBinding{4, gpu.WritableStorage(), gpu.Bind(scope.Buffer("sky rays", rayCount*rayBytes, wgpu.BufferUsageStorage))}

	shader := scope.Shader("atmosphere", airShader())
	step := func(name string, workgroups [3]uint32, bindings ...airBinding) airStep {
		var layouts []wgpu.BindGroupLayoutEntry
		var entries []wgpu.BindGroupEntry
		for _, b := range bindings {
			layouts, entries = append(layouts, gpu.LayoutEntries(b.binding, wgpu.ShaderStageCompute, b.layout)...), append(entries, gpu.Entries(b.binding, b.resource)...)
		}
		layout := scope.Layout(name, layouts)
		return airStep{scope.ComputePipeline(shader, name, layout), scope.BindGroup(name, layout, entries), workgroups}
	}
	p.tables = []airStep{
		step("optical_depth", [3]uint32{air.DepthColumns / 8, air.DepthRows / 8, 1}, write(depths)),
		step("scatter_often", [3]uint32{air.ScatteredColumns / 8, air.ScatteredRows / 8, 1}, linear, read(2, depths), write(scattered)),
	}
	p.hourly = []airStep{
		step("march", [3]uint32{gpu.Workgroups(rayCount, 16), 1, 1}, linear, hour, read(2, depths), read(3, scattered), rays),
		step("paint", [3]uint32{air.ViewColumns / 8, air.ViewRows / 8, 1}, hour, rays, write(p.view)),
		step("project", [3]uint32{1, 1, 1}, linear, hour, read(6, p.view), uniform),
		step("mirror", [3]uint32{airCubeSize / 8, airCubeSize / 8, cubeFaces}, linear, hour, read(6, p.view), level(0)),
		step("rough", [3]uint32{airCubeSize / 16, airCubeSize / 16, cubeFaces}, uniform, level(1)),
		step("rough", [3]uint32{airCubeSize / 32, airCubeSize / 32, cubeFaces}, uniform, level(2)),
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return p, nil
}

// record makes the tables too, the first time.
func (p *airPasses) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer) {
	pass := timer.Compute(encoder, "sky")
	defer gpu.End(pass)
	for _, steps := range [...][]airStep{p.tables, p.hourly} {
		for _, s := range steps {
			pass.SetPipeline(s.pipeline)
			pass.SetBindGroup(0, s.group, nil)
			pass.DispatchWorkgroups(s.workgroups[0], s.workgroups[1], s.workgroups[2])
		}
	}
	p.tables = nil
}
