package shgpu

import (
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

const cubeFaces = 6

// cube is six layers of a texture, which may hold other cubes too.
type cube struct {
	texture    *wgpu.Texture
	firstLayer uint32
}

func newCube(scope *gpu.Scope, label string, size, levels int) cube {
	return cube{texture: scope.Texture(wgpu.TextureDescriptor{
		Label: label, Format: texelFormat, MipLevelCount: uint32(levels),
		Size:  wgpu.Extent3D{Width: uint32(size), Height: uint32(size), DepthOrArrayLayers: cubeFaces},
		Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageStorageBinding,
	})}
}

// sampled returns a view of some levels; a count of 0 takes all that remain.
func (c cube) sampled(scope *gpu.Scope, level, count int) *wgpu.TextureView {
	return c.view(scope, wgpu.TextureViewDimensionCube, level, count)
}

func (c cube) view(scope *gpu.Scope, dimension wgpu.TextureViewDimension, level, count int) *wgpu.TextureView {
	return scope.View(c.texture, wgpu.TextureViewDescriptor{
		Label: "cube", Dimension: dimension,
		BaseMipLevel: uint32(level), MipLevelCount: uint32(count), BaseArrayLayer: c.firstLayer, ArrayLayerCount: cubeFaces,
	})
}

// cubeKernel is a compute shader that writes each texel of one level of a cube. Its inputs are bound
// after that level; see cube.wgsl.
type cubeKernel struct {
	name     string
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.ComputePipeline
}

// newCubeKernel compiles the entry point called name, from the file of that name.
func newCubeKernel(scope *gpu.Scope, name string, imports wgsl.Source, inputs ...wgpu.BindGroupLayoutEntry) cubeKernel {
	output := []wgpu.BindGroupLayoutEntry{gpu.WritableTexture(texelFormat, wgpu.TextureViewDimension2DArray)}
	layout := scope.Layout(name, gpu.LayoutEntries(0, wgpu.ShaderStageCompute, append(output, inputs...)...))
	source := wgsl.Join(imports, wgsl.Const("WORKGROUP_SIDE", uint32(workgroupSide)), wgsl.Embedded(shaders, "cube.wgsl", name+".wgsl"))
	return cubeKernel{name, layout, scope.ComputePipeline(scope.Shader(name, source), name, layout)}
}

// dispatch records nothing once scope has failed.
func (k cubeKernel) dispatch(pass *wgpu.ComputePassEncoder, scope *gpu.Scope, to cube, level int, inputs ...wgpu.BindGroupEntry) {
	output := []wgpu.BindGroupEntry{gpu.Bind(to.view(scope, wgpu.TextureViewDimension2DArray, level, 1))}
	group := scope.BindGroup(k.name, k.layout, gpu.Entries(0, append(output, inputs...)...))
	if scope.Err() != nil {
		return
	}
	groups := gpu.Workgroups(int(to.texture.GetWidth())>>level, workgroupSide)
	pass.SetPipeline(k.pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.DispatchWorkgroups(groups, groups, cubeFaces)
}
