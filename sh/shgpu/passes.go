package shgpu

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/sh/internal/equirect"
)

// skyPasses turn a panorama into a prefiltered cube.
type skyPasses struct {
	scope     *gpu.Scope
	unwrap    cubeKernel
	prefilter prefilter
}

func newSkyPasses(device *wgpu.Device, size int) (*skyPasses, error) {
	scope := gpu.NewScope(device)
	p := &skyPasses{
		scope: scope,
		unwrap: newCubeKernel(scope, "unwrap", equirect.Shader(),
			gpu.Sampler(wgpu.SamplerBindingTypeFiltering), gpu.Texture(wgpu.TextureSampleTypeFloat, wgpu.TextureViewDimension2D)),
		prefilter: newPrefilter(scope, size),
	}
	if err := scope.Err(); err != nil {
		scope.Release()
		return nil, err
	}
	return p, nil
}

func (p *skyPasses) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, scratch *gpu.Scope, panorama *wgpu.TextureView, to cube) error {
	pyramid := p.prefilter.newPyramid(scratch)
	unwrap := cubeSteps{p.unwrap.step(scratch, pyramid, 0, gpu.Bind(p.prefilter.sampler), gpu.Bind(panorama))}
	prefilter := p.prefilter.plan(scratch, pyramid, to)
	if err := scratch.Err(); err != nil {
		return err
	}
	pass := timer.Compute(encoder, "unwrap")
	unwrap.record(pass)
	gpu.End(pass)
	pass = timer.Compute(encoder, "prefilter")
	prefilter.record(pass)
	gpu.End(pass)
	return nil
}
