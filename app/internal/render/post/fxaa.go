package post

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

func (p *Pipelines) describeFXAA() {
	p.fxaa = newKernel("fxaa.wgsl", "fxaa", p.layout("fxaa", sampled(), filtering(), written(wgpu.TextureFormatRGBA8Unorm)))
}

func (c *Chain) recordTonemapAndFXAA(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure, settings Settings) error {
	p := c.pipelines
	if c.aliased.View == nil {
		c.aliased = c.scope.Target("aliased picture", c.width, c.height, wgpu.TextureFormatRGBA8Unorm, intermediateUsage)
	}
	key := finish{&p.fxaa, settings.Onto.View}
	if _, made := c.finishes[key]; !made {
		c.finishes[key] = newStep(c.scope, &p.fxaa, c.width, c.height, gpu.Bind(c.aliased.View), gpu.Bind(p.bilinear), gpu.Bind(key.target))
	}
	if err := c.recordTonemap(encoder, timer, e, settings, c.aliased); err != nil {
		return err
	}
	return c.record(encoder, timer, "fxaa", c.finishes[key])
}
