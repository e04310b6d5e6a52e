package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gi"
	"github.com/sconce3d/sconce/gpu"
)

// Options say how one frame is rendered.
type Options struct {
	// Light bounds the work on indirect light.
	Light gi.Budget
	// NoViews renders all but the views.
	NoViews bool
	// Sampler places and joins each pixel's samples.
	Sampler Sampler
	// KeepRadiance lets [Renderer.Radiance] read the frame.
	KeepRadiance bool
}

// Sampler is what anti-aliases: it chooses where in a pixel a frame looks, and joins that with earlier frames.
type Sampler interface {
	// Jitter is in pixels.
	Jitter(*frame.Context, *frame.View) mgl32.Vec2
	// Resolve returns the radiance to display.
	Resolve(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lit gpu.Target) gpu.Target
	// ResolvePicture smooths the edges of post effects, in place.
	ResolvePicture(c *frame.Context, v *frame.View, g gbuffer.GBuffer, picture gpu.Target)
}

// centred is a [Sampler] that looks at each pixel's centre, and keeps nothing.
type centred struct{}

func (centred) Jitter(*frame.Context, *frame.View) mgl32.Vec2 { return mgl32.Vec2{} }
func (centred) Resolve(_ *frame.Context, _ *frame.View, _ gbuffer.GBuffer, lit gpu.Target) gpu.Target {
	return lit
}
func (centred) ResolvePicture(*frame.Context, *frame.View, gbuffer.GBuffer, gpu.Target) {}
