package render

import (
	"github.com/sconce3d/sconce/app/internal/render/fog"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gi"
	"github.com/sconce3d/sconce/app/internal/render/indirect"
	"github.com/sconce3d/sconce/app/internal/render/quality"
	"github.com/sconce3d/sconce/gpu"
)

// Options say how one frame is rendered.
type Options struct {
	// Light bounds the work on probes, and Gather that on each view's own indirect light.
	Light  gi.Budget
	Gather indirect.Budget
	Fog    fog.Budget
	// NoViews renders all but the views.
	NoViews bool
	// Sampler places and joins each pixel's samples.
	Sampler Sampler
	// KeepRadiance lets [Renderer.Radiance] read the frame.
	KeepRadiance bool
}

// Sampler is what anti-aliases: it chooses where in a pixel a frame looks, and joins that with earlier frames.
type Sampler interface {
	Sampling(*frame.Context, *frame.View) frame.Sampling
	// Resolve returns the light to display, at the picture's size. The caller must not change it.
	Resolve(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lit frame.Lit) frame.Lit
	// ResolvePicture fills picture from the latest, and smooths the edges of post effects, where coverage is not 0.
	ResolvePicture(c *frame.Context, v *frame.View, g gbuffer.GBuffer, coverage, latest, picture gpu.Target)
}

// within returns the options with no more work than a level of quality allows.
func (o Options) within(limits quality.Limits) Options {
	o.Light.Probes, o.Gather.Rays = min(o.Light.Probes, limits.Probes), min(o.Gather.Rays, limits.Rays)
	o.Fog.Coarse = o.Fog.Coarse || limits.CoarseFog
	return o
}
