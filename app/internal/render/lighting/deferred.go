// Package lighting is deferred shading: it lights a G-buffer in compute, and fills in the sky.
package lighting

import (
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass lights G-buffers.
type Pass struct {
	probed, gathered *gbuffer.Kernel
	light            *gpu.Composition // a gather's
}

// New returns the pass.
func New(scope *gpu.Scope, reader *gbuffer.Reader) *Pass {
	light, deferred := scope.Compose("gathered light", gather.Part(wgpu.ShaderStageCompute)), wgsl.Embedded(shaders, "deferred.wgsl")
	gathered := light.Shader(gbuffer.OwnGroup, deferred, wgsl.Const("DEBUG_INDIRECT", uint32(command.DebugIndirect)), wgsl.Embedded(shaders, "gathered.wgsl"))
	return &Pass{reader.NewKernel(deferred).With(gbuffer.All), reader.NewKernel(gathered, light.Layout).With(gbuffer.All), light}
}

// Deferred returns the radiance of the opaque surfaces and the sky. With no traced light, probes or the sky give theirs.
func (p *Pass) Deferred(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, traced *gather.View) gpu.Target {
	lit := c.Texture(v, frame.Radiance("radiance", v.Size))
	kernel, entryPoint := p.probed, "deferred"
	if traced != nil {
		kernel, entryPoint = p.gathered, "gathered"
	}
	pass := kernel.Begin(c, "deferred", v, g, lights, lit)
	if traced != nil {
		pass.SetBindGroup(gbuffer.OwnGroup, c.Compose(p.light, traced.Entries), nil)
	}
	frame.Dispatch(pass, kernel.Pipeline(entryPoint), v.Size)
	return lit
}
