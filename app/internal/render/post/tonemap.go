package post

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

func (p *Pipelines) describeTonemap() {
	textures := p.layout("tonemap", sampled(), sampled(), filtering(), written(wgpu.TextureFormatRGBA8Unorm))
	p.tonemap = newKernel("tonemap.wgsl", "tonemap", textures, p.exposing)
	p.tonemapBloom = newKernel("tonemap.wgsl", "tonemap_bloom", textures, p.exposing)
	p.encode = newKernel("tonemap.wgsl", "encode", textures, p.exposing)
}

func (c *Chain) recordTonemap(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure, settings Settings, target gpu.Target) error {
	p := c.pipelines
	key, glow := finish{&p.tonemap, target.View}, c.hdr.View // only tonemapBloom reads glow
	switch {
	case settings.Raw:
		key.kernel = &p.encode
	case settings.Bloom:
		key.kernel, glow = &p.tonemapBloom, c.bloom.result
	}
	s, made := c.finishes[key]
	if !made {
		s = newStep(c.scope, key.kernel, c.width, c.height, gpu.Bind(c.hdr.View), gpu.Bind(glow), gpu.Bind(p.bilinear), gpu.Bind(target.View))
		c.finishes[key] = s
	}
	if err := c.ready(s.kernel); err != nil {
		return err
	}
	pass := timer.Compute(encoder, "tonemap")
	e.bindExposing(pass)
	s.dispatch(pass)
	if gpu.End(pass); settings.Styler != nil {
		return settings.Styler.StylePicture(target)
	}
	return nil
}
