package post

import (
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// bloom is a pyramid of ever coarser copies of the frame, and the steps down it and back up.
type bloom struct {
	steps  []step
	result *wgpu.TextureView
}

func (p *Pipelines) describeBloom() {
	textures := p.layout("bloom", sampled(), sampled(), filtering(), written(wgpu.TextureFormatRGBA16Float))
	p.bloomFirst = newKernel("bloom.wgsl", "first", textures, p.exposing)
	p.bloomDown = newKernel("bloom.wgsl", "down", textures, p.exposing)
	p.bloomUp = newKernel("bloom.wgsl", "up", textures, p.exposing)
}

func (c *Chain) newBloom() *bloom {
	type level struct {
		view          *wgpu.TextureView
		width, height int
	}
	p, b := c.pipelines, &bloom{}
	add := func(k *kernel, source, coarser *wgpu.TextureView, width, height int) level {
		target := c.scope.Target("bloom", width, height, wgpu.TextureFormatRGBA16Float, intermediateUsage).View
		b.steps = append(b.steps, newStep(c.scope, k, width, height,
			gpu.Bind(source), gpu.Bind(coarser), gpu.Bind(p.bilinear), gpu.Bind(target)))
		return level{target, width, height}
	}

	// Sizes round up and texels stay square, so every pixel has the same weight at any size.
	var finer []level
	last := add(&p.bloomFirst, c.hdr.View, c.hdr.View, (c.width+bloomCell-1)/bloomCell, (c.height+bloomCell-1)/bloomCell)
	// Its workgroups overlap by a column and a row.
	b.steps[0].columns, b.steps[0].rows = gpu.Workgroups(last.width, tileWidth-1), gpu.Workgroups(last.height, tileHeight-1)
	for len(finer) == 0 || min(last.width, last.height) >= 2*bloomSmallestSide {
		finer = append(finer, last)
		last = add(&p.bloomDown, last.view, last.view, (last.width+1)/2, (last.height+1)/2)
	}
	for _, l := range slices.Backward(finer) {
		last = add(&p.bloomUp, l.view, last.view, l.width, l.height)
	}
	b.result = last.view
	return b
}

func (c *Chain) recordBloom(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure) error {
	if c.bloom == nil {
		c.bloom = c.newBloom()
	}
	p := c.pipelines
	if err := c.ready(&p.bloomFirst, &p.bloomDown, &p.bloomUp); err != nil {
		return err
	}
	pass := timer.Compute(encoder, "bloom")
	defer gpu.End(pass)
	e.bindExposing(pass)
	for _, s := range c.bloom.steps {
		s.dispatch(pass)
	}
	return nil
}
