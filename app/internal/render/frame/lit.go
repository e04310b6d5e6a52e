package frame

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// Lit is a view's light, on its way to the display.
type Lit struct {
	// Radiance is that of all but unlit materials.
	Radiance gpu.Target
	// Unlit has their colours, which no exposure scales, and in alpha the share of the pixel that they cover.
	// It is zero in a scene that has none.
	Unlit gpu.Target
	// BehindParticles, unless it is zero, is Radiance before billboards were drawn over it.
	BehindParticles gpu.Target
	// Stops, unless it is zero, sorts billboards among the transparent surfaces. It is an array texture with a layer
	// for each of a pixel's nearest such surfaces. A texel has the surface's depth, or 0, and the sums up to it of
	// radiance, unlit colour and transmittance, each with a shared exponent. The last layer stands for all further
	// surfaces.
	Stops gpu.Target
}

// Stops is how many layers [Lit.Stops] has.
const Stops = 3

// Layers returns Radiance, and Unlit if there is one.
func (l Lit) Layers() []gpu.Target {
	if l.Unlit.View == nil {
		return []gpu.Target{l.Radiance}
	}
	return []gpu.Target{l.Radiance, l.Unlit}
}

// Like returns lit with other textures for its layers.
func (c *Context) Like(v *View, lit Lit, label string) Lit {
	lit.Radiance = c.Texture(v, Radiance(label+" radiance", v.Size))
	if lit.Unlit.View != nil {
		lit.Unlit = c.Texture(v, Radiance(label+" unlit", v.Size))
	}
	return lit
}

// UnlitPair returns the unlit layers that a pass reads and writes, or placeholders if there are none.
func (c *Context) UnlitPair(v *View, from, to Lit) (read, written gpu.Target) {
	return c.OrUnused(v, from.Unlit, Texture{Label: "read", Format: RadianceFormat}), c.OrUnused(v, to.Unlit, Texture{Label: "written", Format: RadianceFormat})
}

// BlendOver returns the targets of a pipeline that draws premultiplied colours over some layers. What is drawn
// hides the unlit layer by its alpha, and adds nothing to that layer's coverage.
func BlendOver(layers int) []wgpu.ColorTargetState {
	over := wgpu.BlendStatePremultipliedAlphaBlending
	over.Alpha.SrcFactor = wgpu.BlendFactorZero
	return []wgpu.ColorTargetState{
		{Format: RadianceFormat, Blend: &wgpu.BlendStatePremultipliedAlphaBlending, WriteMask: wgpu.ColorWriteMaskAll},
		{Format: RadianceFormat, Blend: &over, WriteMask: wgpu.ColorWriteMaskAll},
	}[:layers]
}
