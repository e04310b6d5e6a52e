// Package debugview shows the renderer's workings in place of the lit G-buffer.
package debugview

import (
	"embed"
	"strings"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass draws debug views.
type Pass struct {
	scene  *gpuscene.Scene
	kernel *gbuffer.Kernel
}

// New returns the pass.
func New(scene *gpuscene.Scene, reader *gbuffer.Reader) *Pass {
	source := wgsl.Join(decalfx.Shader(wgsl.Slot{Group: gbuffer.OwnGroup}), wgsl.Embedded(shaders, "debug.wgsl", "light.wgsl", "decals.wgsl"))
	for debug := range command.DebugDecals + 1 {
		source = wgsl.Join(source, wgsl.Const("DEBUG_"+strings.ToUpper(debug.String()), uint32(debug)))
	}
	return &Pass{scene, reader.NewKernel(source, scene.Layouts.Decals)}
}

// Draw returns the picture that a view asks for, which is lit unless it is a debug view.
func (p *Pass) Draw(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights, decals *decalfxgpu.View, lit gpu.Target) gpu.Target {
	if v.Debug == command.DebugNone || c.Gathers(&v.View) {
		return lit
	}
	shown := c.Texture(v, frame.Radiance("debug view", v.Size))
	pass := p.kernel.Begin(c, "debug", v, g, lights, shown)
	pass.SetBindGroup(gbuffer.OwnGroup, p.scene.BindDecals(c, decals), nil)
	frame.Dispatch(pass, p.kernel.Pipeline("debug"), v.Size)
	return shown
}
