package post

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// fxaa is the picture before its edges are smoothed, and the step that smooths them.
type fxaa struct {
	aliased gpu.Target
	smooth  step
}

func (p *Pipelines) describeFXAA() {
	p.fxaa = newKernel("fxaa.wgsl", "fxaa", p.layout("fxaa", sampled(), filtering(), written(wgpu.TextureFormatRGBA8Unorm)))
}

func (c *Chain) recordTonemapAndFXAA(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure, settings Settings) error {
	if c.fxaa == nil {
		p := c.pipelines
		aliased := c.scope.Target("aliased picture", c.width, c.height, wgpu.TextureFormatRGBA8Unorm, intermediateUsage)
		c.fxaa = &fxaa{aliased, newStep(c.scope, &p.fxaa, c.width, c.height,
			gpu.Bind(aliased.View), gpu.Bind(p.bilinear), gpu.Bind(c.Output.View))}
	}
	if err := c.recordTonemap(encoder, timer, e, settings, c.fxaa.aliased); err != nil {
		return err
	}
	return c.record(encoder, timer, "fxaa", c.fxaa.smooth)
}
