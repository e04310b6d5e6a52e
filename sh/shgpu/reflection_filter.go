package shgpu

import (
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// reflectionFilter turns a row of faces into a prefiltered cube. All probes share it.
type reflectionFilter struct {
	scope         *gpu.Scope
	prefilter     prefilter
	pyramid       cube
	first         *wgpu.TextureView // the pyramid's first level
	scale         *wgpu.Buffer      // which the passes find, and the probe's uniform takes
	layout        *wgpu.BindGroupLayout
	measure, load *wgpu.ComputePipeline
	group         gpu.Group
}

func newReflectionFilter(device *wgpu.Device, size int) (*reflectionFilter, error) {
	scope := gpu.NewScope(device)
	f := &reflectionFilter{scope: scope, prefilter: newPrefilter(scope, size)}
	f.pyramid = f.prefilter.newPyramid(scope)
	f.first = f.pyramid.view(scope, wgpu.TextureViewDimension2DArray, 0, 1)
	f.scale = scope.Buffer("reflection scale", 4, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
	f.layout = newCubeLayout(scope, "reflection", gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D), gpu.WritableStorage())
	shader := newCubeShader(scope, "reflection_load",
		wgsl.Join(wgsl.Const("BRIGHTEST_TEXEL", float32(brightestTexel)), wgsl.Const("DIMMEST_PEAK", float32(dimmestPeak))))
	f.measure, f.load = scope.ComputePipeline(shader, "measure", f.layout), scope.ComputePipeline(shader, "load", f.layout)
	scope.Adopt(&f.group)
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return f, nil
}

func (f *reflectionFilter) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, faces *wgpu.TextureView, to *storedReflections, index int) error {
	group, err := f.group.Get(f.scope.Device(), "reflection faces", f.layout, gpu.Entries(0, gpu.Bind(f.first), gpu.Bind(faces), gpu.Bind(f.scale)))
	if err != nil {
		return err
	}
	if err := gpu.Outside(encoder).TryClearBuffer(f.scale, 0, 4); err != nil {
		return err
	}
	pass := timer.Compute(encoder, "prefilter")
	cubeSteps{{f.measure, group, f.prefilter.size}, {f.load, group, f.prefilter.size}}.record(pass)
	to.steps[index].record(pass)
	gpu.End(pass)
	var u reflectionUniform
	return gpu.Outside(encoder).TryCopyBufferToBuffer(f.scale, 0, to.uniform, uint64(index)*uint64(unsafe.Sizeof(u))+uint64(unsafe.Offsetof(u.Scale)), 4)
}
