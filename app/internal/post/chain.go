package post

import (
	"fmt"
	"math"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Chain turns one texture of pre-exposed radiance into a picture. It keeps nothing of a view from one
// call to the next, except the mean of [Chain.Accumulate], so views of one size may take turns at it.
type Chain struct {
	// Output is the picture: rgba8unorm holding opaque sRGB-encoded values, with TextureBinding,
	// CopySrc and RenderAttachment usage.
	Output gpu.Target

	pipelines     *Pipelines
	scope         *gpu.Scope
	hdr           gpu.Target
	width, height int
	meter         *wgpu.BindGroup

	// Each is made when first used.
	bloom    *bloom
	fxaa     *fxaa
	mean     *mean
	gain     *gain
	kept     *wgpu.Texture
	tonemaps map[tonemapKey]step
}

// Settings says how to display a frame. The zero value is automatic exposure and tone mapping alone.
type Settings struct {
	// FixedExposure takes ExposureEV in place of the meter's exposure.
	FixedExposure bool
	// ExposureEV is in stops: before tone mapping, picture = radiance * 2^ExposureEV.
	ExposureEV float32

	Bloom, FXAA, Dither bool

	// Styler may be nil.
	Styler Styler

	// Raw only encodes the texture's values as sRGB, for debug views. It overrides all the rest.
	Raw bool
}

// NewChain returns the chain of an rgba16float texture, whose alpha is 1 on geometry and 0 on the sky.
// The texture needs TextureBinding usage, and StorageBinding too for [Chain.Accumulate].
func (p *Pipelines) NewChain(hdr gpu.Target) (*Chain, error) {
	if format := hdr.Texture.GetFormat(); format != wgpu.TextureFormatRGBA16Float {
		return nil, fmt.Errorf("post-processing needs an rgba16float texture, not %v", format)
	}
	c := &Chain{
		pipelines: p,
		scope:     gpu.NewScope(p.scope.Device()),
		hdr:       hdr,
		width:     int(hdr.Texture.GetWidth()),
		height:    int(hdr.Texture.GetHeight()),
		tonemaps:  map[tonemapKey]step{},
	}
	c.Output = c.scope.Target("picture", c.width, c.height, wgpu.TextureFormatRGBA8Unorm,
		intermediateUsage|wgpu.TextureUsageCopySrc|wgpu.TextureUsageRenderAttachment)
	c.meter = c.scope.BindGroup("meter", p.meter.layouts[0], gpu.Entries(0, gpu.Bind(hdr.View)))
	if err := c.scope.Err(); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

const intermediateUsage = wgpu.TextureUsageStorageBinding | wgpu.TextureUsageTextureBinding

// Release frees the output and the intermediates, but not the texture given to [Pipelines.NewChain].
func (c *Chain) Release() { c.scope.Release() }

// Display writes Output, in the passes "bloom", "tonemap" and "fxaa". Automatic exposure is as
// [Chain.Meter] last left it in e.
func (c *Chain) Display(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure, settings Settings) error {
	if settings.Raw {
		settings = Settings{Raw: true}
	}
	arguments, err := settings.call()
	if err != nil {
		return err
	}
	if err := e.begin(arguments); err != nil {
		return err
	}
	if settings.Styler != nil {
		if err := c.styleLight(encoder, timer, e, settings.Styler); err != nil {
			return err
		}
	}
	if settings.Bloom {
		if err := c.recordBloom(encoder, timer, e); err != nil {
			return err
		}
	}
	if settings.FXAA {
		return c.recordTonemapAndFXAA(encoder, timer, e, settings)
	}
	return c.recordTonemap(encoder, timer, e, settings, c.Output)
}

func (s Settings) call() (arguments call, err error) {
	if s.FixedExposure {
		if math.IsNaN(float64(s.ExposureEV)) {
			return call{}, fmt.Errorf("the exposure is %v, not a number of stops", s.ExposureEV)
		}
		arguments.IsFixed, arguments.FixedEV = 1, s.ExposureEV
	}
	if s.Dither {
		arguments.Dither = 1
	}
	return arguments, nil
}

// ready reports whether the chain's objects could all be made and the kernels compiled.
func (c *Chain) ready(kernels ...*kernel) error {
	if err := c.scope.Err(); err != nil {
		return err
	}
	return c.pipelines.compile(kernels...)
}

// record runs a step as a pass of its own.
func (c *Chain) record(encoder *wgpu.CommandEncoder, timer *gpu.Timer, name string, s step) error {
	if err := c.ready(s.kernel); err != nil {
		return err
	}
	pass := timer.Compute(encoder, name)
	defer gpu.End(pass)
	s.dispatch(pass)
	return nil
}
