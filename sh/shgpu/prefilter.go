package shgpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/internal/ggx"
)

// prefilter blurs cubes of one size by roughness. It knows nothing of skies.
type prefilter struct {
	size            int
	halve, convolve cubeKernel
	taps            []*wgpu.Buffer // of each level
}

func newPrefilter(scope *gpu.Scope, size int) prefilter {
	sampler := gpu.Sampler(wgpu.SamplerBindingTypeFiltering)
	texture := gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimensionCube)
	p := prefilter{
		size:     size,
		halve:    newCubeKernel(scope, "halve", wgsl.Source{}, sampler, texture),
		convolve: newCubeKernel(scope, "convolve", wgsl.Source{}, sampler, texture, texture, gpu.Storage()),
	}
	for level := range ggx.Levels(size) {
		p.taps = append(p.taps, scope.BufferWith("GGX taps", wgpu.ToBytes(ggx.Taps(size, level)), wgpu.BufferUsageStorage))
	}
	return p
}

// record fills every level of to from the first level of source, whose other levels it overwrites.
// Both have ggx.Levels levels, and the sampler is trilinear. Failures are left in scratch.
func (p prefilter) record(pass *wgpu.ComputePassEncoder, scratch *gpu.Scope, sampler *wgpu.Sampler, source, to cube) {
	last := ggx.Levels(p.size) - 1
	for level := 1; level <= last; level++ {
		p.halve.dispatch(pass, scratch, source, level, gpu.Bind(sampler), gpu.Bind(source.sampled(scratch, level-1, 1)))
	}
	pyramid := source.sampled(scratch, 0, 0)
	rougher := pyramid // which the last level gives no weight
	for level := last; level >= 0; level-- {
		p.convolve.dispatch(pass, scratch, to, level, gpu.Bind(sampler), gpu.Bind(pyramid), gpu.Bind(rougher), gpu.Bind(p.taps[level]))
		rougher = to.sampled(scratch, level, 1)
	}
}
