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
	deferred, gathered *gbuffer.Kernel
	light              *gpu.Composition // a gather's, and the rest
}

// New returns the pass.
func New(scope *gpu.Scope, reader *gbuffer.Reader) *Pass {
	const compute = wgpu.ShaderStageCompute
	light := scope.Compose("gathered light", gpu.OwnPart(compute, gbuffer.DepthEntry()).Named("OWN"), gather.Part(compute))
	gathered := light.Shader(gbuffer.OwnGroup, wgsl.Const("DEBUG_INDIRECT", uint32(command.DebugIndirect)), wgsl.Embedded(shaders, "gathered.wgsl"))
	return &Pass{
		deferred: reader.NewKernel(wgsl.Embedded(shaders, "deferred.wgsl")).With(gbuffer.All),
		gathered: reader.NewKernel(gathered, light.Layout).With(gbuffer.Layers | gbuffer.Fog), light: light,
	}
}

// Deferred returns what will be the radiance of the opaque surfaces and the sky. If the view traces its indirect
// light, that is left for [Pass.AddGathered]. Otherwise probes or the sky give it.
func (p *Pass) Deferred(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, pending *frame.Pending) gpu.Target {
	label, entryPoint := "radiance", "deferred"
	if c.Gathers(&v.View) {
		label, entryPoint = "direct radiance", "direct"
	}
	lit := c.Texture(v, frame.Radiance(label, v.Size))
	pending.Add("deferred", func(pass *wgpu.ComputePassEncoder) {
		p.deferred.Bind(c, pass, v, g, lights, lit)
		frame.Dispatch(pass, p.deferred.Pipeline(entryPoint), v.Size)
	})
	return lit
}

// AddGathered returns the radiance with the traced light, if there is any.
func (p *Pass) AddGathered(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, traced *gather.View, direct gpu.Target) gpu.Target {
	if traced == nil {
		return direct
	}
	lit := c.Texture(v, frame.Radiance("radiance", v.Size))
	pass := p.gathered.Begin(c, "deferred", v, g, lights, lit)
	pass.SetBindGroup(gbuffer.OwnGroup, c.Compose(p.light, gpu.OwnEntries(gpu.Bind(direct.View)), traced.Entries), nil)
	frame.Dispatch(pass, p.gathered.Pipeline("gathered"), v.Size)
	return lit
}
