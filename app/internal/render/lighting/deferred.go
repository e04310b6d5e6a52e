// Package lighting is deferred shading: it lights a G-buffer in compute, and fills in the sky.
package lighting

import (
	_ "embed"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed deferred.wgsl
var source string

// Pass lights G-buffers.
type Pass struct{ kernel *gbuffer.Kernel }

// New returns the pass.
func New(reader *gbuffer.Reader) *Pass {
	return &Pass{reader.NewKernel(wgsl.File("deferred.wgsl", source))}
}

// Deferred returns the radiance of the opaque surfaces and the sky.
func (p *Pass) Deferred(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights) gpu.Target {
	lit := c.Texture(v, frame.Radiance("radiance", v.Size))
	pass := p.kernel.Begin(c, "deferred", v, g, lights, lit)
	defer gpu.End(pass)
	frame.Dispatch(pass, p.kernel.Pipeline("deferred"), v.Size)
	return lit
}
