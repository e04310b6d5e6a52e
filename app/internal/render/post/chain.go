package post

import (
	"cmp"
	"fmt"
	"math"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Chain turns one texture of pre-exposed radiance into a picture. It keeps nothing of a view from one
// call to the next, except the mean of [Chain.Accumulate], so views of one size may take turns at it.
type Chain struct {
	// Output is the picture: rgba8unorm holding opaque sRGB-encoded values.
	Output gpu.Target

	pipelines     *Pipelines
	scope         *gpu.Scope
	hdr           gpu.Target
	width, height int
	meter         *wgpu.BindGroup

	// Each is made when first used.
	bloom    *bloom
	aliased  gpu.Target // the picture before FXAA
	mean     *mean
	gain     *gain
	kept     *wgpu.Texture
	finishes map[finish]step
}

// finish tells apart the steps that write a picture.
type finish struct {
	kernel *kernel
	target *wgpu.TextureView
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

	// Raw only encodes the texture's values as sRGB, for debug views. It overrides all of the above.
	Raw bool

	// Onto is written in place of Output, unless it is zero. It has Output's size, format and usage.
	Onto gpu.Target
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
		finishes:  map[finish]step{},
	}
	c.Output = c.scope.Target("picture", c.width, c.height, wgpu.TextureFormatRGBA8Unorm, PictureUsage)
	c.meter = p.bindMeter(c.scope, hdr)
	if err := c.scope.Err(); err != nil {
		c.Release()
		return nil, err
	}
	return c, nil
}

const intermediateUsage = wgpu.TextureUsageStorageBinding | wgpu.TextureUsageTextureBinding

// PictureUsage is the usage of [Chain.Output].
const PictureUsage = intermediateUsage | wgpu.TextureUsageCopySrc | wgpu.TextureUsageRenderAttachment

// Release frees the output and the intermediates, but not the texture given to [Pipelines.NewChain].
func (c *Chain) Release() { c.scope.Release() }

// Display writes the picture, in the passes "bloom", "tonemap" and "fxaa". Automatic exposure is as
// [Chain.Meter] last left it in e.
func (c *Chain) Display(encoder *wgpu.CommandEncoder, timer *gpu.Timer, e *Exposure, settings Settings) error {
	if settings.Raw {
		settings = Settings{Raw: true, Onto: settings.Onto}
	}
	settings.Onto = cmp.Or(settings.Onto, c.Output)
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
	return c.recordTonemap(encoder, timer, e, settings, settings.Onto)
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
