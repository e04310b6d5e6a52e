package post

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Styler changes a picture in place, on its way through [Chain.Display].
type Styler interface {
	// StyleLight comes before bloom. Gain holds the f32 that exposes the pre-exposed light.
	StyleLight(light gpu.Target, gain *wgpu.Buffer) error
	// StylePicture comes between tone mapping and FXAA.
	StylePicture(picture gpu.Target) error
}

// gain is a frame's exposure as one factor, and the step that works it out.
type gain struct {
	buffer *wgpu.Buffer
	write  step
}

func (p *Pipelines) describeGain() {
	p.gain = newKernel("gain.wgsl", "write_gain", p.layout("gain", gpu.WritableStorage()), p.exposing)
}

func (c *Chain) styleLight(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure, styler Styler) error {
	if c.gain == nil {
		buffer := c.scope.Buffer("gain", 4, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
		c.gain = &gain{buffer, newStep(c.scope, &c.pipelines.gain, 1, 1, gpu.Bind(buffer))}
	}
	if err := c.ready(c.gain.write.kernel); err != nil {
		return err
	}
	pass := timer.Compute(encoder, "gain")
	e.bindExposing(pass)
	c.gain.write.dispatch(pass)
	gpu.End(pass)
	return styler.StyleLight(c.hdr, c.gain.buffer)
}

// Keeping calls display, and then puts the radiance back as it was before a [Styler] changed it.
// The chain's texture needs CopySrc and CopyDst usage.
func (c *Chain) Keeping(encoder *wgpu.CommandEncoder, display func() error) error {
	if c.kept == nil {
		c.kept = c.scope.Texture(wgpu.TextureDescriptor{
			Label: "kept radiance", Size: *c.extent(), Format: wgpu.TextureFormatRGBA16Float, Usage: wgpu.TextureUsageCopySrc | wgpu.TextureUsageCopyDst,
		})
	}
	if err := c.scope.Err(); err != nil {
		return err
	}
	if err := encoder.TryCopyTextureToTexture(c.hdr.Texture.AsImageCopy(), c.kept.AsImageCopy(), c.extent()); err != nil {
		return err
	}
	if err := display(); err != nil {
		return err
	}
	return encoder.TryCopyTextureToTexture(c.kept.AsImageCopy(), c.hdr.Texture.AsImageCopy(), c.extent())
}

func (c *Chain) extent() *wgpu.Extent3D {
	return &wgpu.Extent3D{Width: uint32(c.width), Height: uint32(c.height), DepthOrArrayLayers: 1}
}
