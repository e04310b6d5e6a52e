package shgpu

import (
	"embed"
	"fmt"
	"math/bits"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
)

//go:embed *.wgsl
var shaders embed.FS

const cubeFaces = 6

// cube is six layers of a texture, which may hold other cubes too.
type cube struct {
	texture    *wgpu.Texture
	firstLayer uint32
}

func validateCubeSize(size int) error {
	if size < sh.MinCubeSize || size > sh.MaxCubeSize || bits.OnesCount(uint(size)) != 1 {
		return fmt.Errorf("CubeSize is %d, not a power of two from %d to %d", size, sh.MinCubeSize, sh.MaxCubeSize)
	}
	return nil
}

func newCube(scope *gpu.Scope, label string, size, levels int) cube {
	return cube{texture: newCubes(scope, label, size, levels, 1)}
}

func newCubes(scope *gpu.Scope, label string, size, levels, count int) *wgpu.Texture {
	return scope.Texture(wgpu.TextureDescriptor{
		Label: label, Format: texelFormat, MipLevelCount: uint32(levels),
		Size:  wgpu.Extent3D{Width: uint32(size), Height: uint32(size), DepthOrArrayLayers: uint32(count * cubeFaces)},
		Usage: wgpu.TextureUsageTextureBinding | wgpu.TextureUsageStorageBinding,
	})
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
	layout := newCubeLayout(scope, name, inputs...)
	return cubeKernel{name, layout, scope.ComputePipeline(newCubeShader(scope, name, imports), name, layout)}
}

func newCubeLayout(scope *gpu.Scope, name string, inputs ...wgpu.BindGroupLayoutEntry) *wgpu.BindGroupLayout {
	output := []wgpu.BindGroupLayoutEntry{gpu.WritableTexture(texelFormat, wgpu.TextureViewDimension2DArray)}
	return scope.Layout(name, gpu.LayoutEntries(0, wgpu.ShaderStageCompute, append(output, inputs...)...))
}

func newCubeShader(scope *gpu.Scope, name string, imports wgsl.Source) *wgpu.ShaderModule {
	return scope.Shader(name, wgsl.Join(
		imports, wgsl.Const("WORKGROUP_SIDE", uint32(workgroupSide)), wgsl.Embedded(shaders, "cube_face.wgsl", "cube.wgsl", name+".wgsl")))
}

// cubeStep is a kernel and its bindings. It can be recorded as long as their scope lasts.
type cubeStep struct {
	pipeline *wgpu.ComputePipeline
	group    *wgpu.BindGroup
	side     int
}

// step is of no use once scope has failed.
func (k cubeKernel) step(scope *gpu.Scope, to cube, level int, inputs ...wgpu.BindGroupEntry) cubeStep {
	output := []wgpu.BindGroupEntry{gpu.Bind(to.view(scope, wgpu.TextureViewDimension2DArray, level, 1))}
	group := scope.BindGroup(k.name, k.layout, gpu.Entries(0, append(output, inputs...)...))
	if scope.Err() != nil {
		return cubeStep{}
	}
	return cubeStep{k.pipeline, group, int(to.texture.GetWidth()) >> level}
}

type cubeSteps []cubeStep

func (steps cubeSteps) record(pass *wgpu.ComputePassEncoder) {
	for _, s := range steps {
		groups := gpu.Workgroups(s.side, workgroupSide)
		pass.SetPipeline(s.pipeline)
		pass.SetBindGroup(0, s.group, nil)
		pass.DispatchWorkgroups(groups, groups, cubeFaces)
	}
}
