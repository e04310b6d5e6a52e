package shgpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

// prefilter blurs cubes of one size by roughness. It knows nothing of skies.
type prefilter struct {
	size             int
	sampler          *wgpu.Sampler
	halve, convolve  cubeKernel
	smoothing, lobes []*wgpu.Buffer // the taps of each level
}

func newPrefilter(scope *gpu.Scope, size int) prefilter {
	sampler := gpu.Sampler(wgpu.SamplerBindingTypeFiltering)
	texture := gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimensionCube)
	p := prefilter{
		size:     size,
		sampler:  newSampler(scope, wgpu.MipmapFilterModeNearest),
		halve:    newCubeKernel(scope, "halve", wgsl.Source{}, sampler, texture),
		convolve: newCubeKernel(scope, "convolve", wgsl.Source{}, sampler, texture, texture, gpu.Storage()),
	}
	upload := func(taps []ggx.Tap) *wgpu.Buffer {
		return scope.BufferWith("prefilter taps", wgpu.ToBytes(taps), wgpu.BufferUsageStorage)
	}
	for level := range ggx.Levels(size) {
		p.smoothing = append(p.smoothing, upload(ggx.SmoothingTaps(size>>level)))
		p.lobes = append(p.lobes, upload(ggx.Taps(size, level)))
	}
	return p
}

// newPyramid returns a cube for the steps to read. The caller fills its first level.
func (p prefilter) newPyramid(scope *gpu.Scope) cube {
	return newCube(scope, "prefilter pyramid", p.size, ggx.PyramidLevels(p.size))
}

// plan returns the steps that fill all ggx.Levels levels of to. Failures are left in scope.
func (p prefilter) plan(scope *gpu.Scope, pyramid, to cube) (steps cubeSteps) {
	sampler := gpu.Bind(p.sampler)
	for level := 1; level < ggx.PyramidLevels(p.size); level++ {
		// The result is not needed yet, so it lends its levels.
		steps = append(steps, p.halve.step(scope, to, level, sampler, gpu.Bind(pyramid.sampled(scope, level-1, 1))))
		halved := gpu.Bind(to.sampled(scope, level, 1))
		steps = append(steps, p.convolve.step(scope, pyramid, level, sampler, halved, halved, gpu.Bind(p.smoothing[level])))
	}
	source := gpu.Bind(pyramid.sampled(scope, 0, 0))
	rougher := source // which the last level gives no weight
	for level := ggx.Levels(p.size) - 1; level >= 0; level-- {
		steps = append(steps, p.convolve.step(scope, to, level, sampler, source, rougher, gpu.Bind(p.lobes[level])))
		rougher = gpu.Bind(to.sampled(scope, level, 1))
	}
	return steps
}

// newSampler serves cubes and panoramas alike.
func newSampler(scope *gpu.Scope, levels wgpu.MipmapFilterMode) *wgpu.Sampler {
	return scope.Sampler(wgpu.SamplerDescriptor{
		Label:        "sky",
		AddressModeU: wgpu.AddressModeRepeat, AddressModeV: wgpu.AddressModeClampToEdge, AddressModeW: wgpu.AddressModeClampToEdge,
		MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear, MipmapFilter: levels,
	})
}
