package post

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
)

// Effects change a view's light and its picture in place, on their way through [Pass.Display].
type Effects interface {
	// Any reports whether the other methods have anything to do.
	Any() bool
	// OnLight comes before bloom. Gain holds the f32 that exposes the pre-exposed light.
	OnLight(c *frame.Context, light gpu.Target, gain *wgpu.Buffer)
	// OnPicture comes between tone mapping and FXAA.
	OnPicture(c *frame.Context, picture gpu.Target)
}

// settings says how to display a frame. The zero value is automatic exposure and tone mapping alone.
type settings struct {
	// Exposure, if not nil, takes the place of the meter's.
	Exposure *float32

	Bloom, FXAA, Dither bool

	// Raw only encodes the texture's values as sRGB, for debug views.
	Raw bool
}

// Display turns a view's radiance, which it leaves as it is, into a picture of the same size.
func (p *Pass) Display(c *frame.Context, v *frame.View, lit gpu.Target, effects Effects, picture gpu.Target) {
	s := settings{Raw: true}
	if on := c.Enabled(command.Post) && v.Runs(command.PassPost); v.Radiant() {
		s = settings{Exposure: v.Exposure, Bloom: on, Dither: on, FXAA: on && v.AA == command.AAFast}
	}
	p.display(c, v, lit, effects, s, picture)
}

func (p *Pass) display(c *frame.Context, v *frame.View, lit gpu.Target, effects Effects, s settings, picture gpu.Target) {
	e, size := exposureOf(v), frame.SizeOf(lit)
	e.set(c, s.arguments(e.uploaded.Seconds))
	if effects.Any() {
		changed := c.Texture(v, frame.Radiance("radiance under effects", size))
		c.Copy(lit, changed)
		p.run(c, "gain", e, &p.gain, image.Pt(1, 1), gpu.Bind(e.gain))
		effects.OnLight(c, changed, e.gain)
		lit = changed
	}
	tonemap, glow, mapped := &p.tonemap, lit, picture // only tonemapBloom reads glow
	switch {
	case s.Raw:
		tonemap = &p.encode
	case s.Bloom:
		tonemap, glow = &p.tonemapBloom, p.bloom(c, v, e, lit)
	}
	if s.FXAA {
		mapped = c.Texture(v, frame.Picture("aliased picture", size))
	}
	p.run(c, "tonemap", e, tonemap, size, gpu.Bind(lit.View), gpu.Bind(glow.View), gpu.Bind(p.bilinear), gpu.Bind(mapped.View))
	effects.OnPicture(c, mapped)
	if s.FXAA {
		p.run(c, "fxaa", e, &p.fxaa, size, gpu.Bind(mapped.View), gpu.Bind(p.bilinear), gpu.Bind(picture.View))
	}
}

func (s settings) arguments(seconds float32) arguments {
	a := arguments{Seconds: seconds}
	if s.Exposure != nil {
		a.IsFixed, a.FixedEV = 1, *s.Exposure
	}
	if s.Dither {
		a.Dither = 1
	}
	return a
}
