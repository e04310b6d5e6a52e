package post

import (
	"cmp"

	"github.com/oliverbestmann/webgpu/wgpu"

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

// Display turns a view's light, which it leaves as it is, into a picture of the same size.
func (p *Pass) Display(c *frame.Context, v *frame.View, lit frame.Lit, effects Effects, picture gpu.Target) {
	p.display(c, v, lit, effects, settingsOf(c, v), picture)
}

func (p *Pass) display(c *frame.Context, v *frame.View, layers frame.Lit, effects Effects, s settings, picture gpu.Target) {
	lit, unlit := layers.Radiance, cmp.Or(layers.Unlit, layers.Radiance)
	e, size := exposureOf(v), frame.SizeOf(lit)
	e.set(c, s.arguments())
	used, localStops := s.stages(), p.noVolume
	used.unlit = layers.Unlit.View != nil
	if used.localExposure {
		localStops = p.localExposure(c, v, e, lit)
	}
	if effects.Any() {
		changed, merge := c.Texture(v, frame.Radiance("radiance under effects", size)), &p.merge
		if used.effects = used.unlit; used.unlit {
			merge = &p.mergeUnlit
		}
		p.run(c, "merge", e, merge, size, gpu.Bind(lit.View), gpu.Bind(unlit.View), gpu.Bind(changed.View), gpu.Bind(e.gain))
		effects.OnLight(c, changed, e.gain)
		lit = changed
	}
	tonemap, glow, mapped := p.tonemapFor(used), lit, picture // glow is read only with bloom
	if s.Raw {
		tonemap = &p.encode
	}
	if used.bloom {
		glow = p.bloom(c, v, e, lit)
	}
	if s.FXAA {
		mapped = c.Texture(v, frame.Picture("aliased picture", size))
	}
	curves, cube := p.lookUpTables(c, v, s.LUT)
	p.run(c, "tonemap", e, tonemap, size, gpu.Bind(lit.View), gpu.Bind(glow.View), gpu.Bind(localStops.View),
		gpu.Bind(curves.View), gpu.Bind(cube.View), gpu.Bind(p.bilinear), gpu.Bind(unlit.View), gpu.Bind(mapped.View))
	effects.OnPicture(c, mapped)
	if s.FXAA {
		p.run(c, "fxaa", e, &p.fxaa, size, gpu.Bind(mapped.View), gpu.Bind(p.bilinear), gpu.Bind(picture.View))
	}
}
