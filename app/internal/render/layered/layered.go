// Package layered adds clear coats, sheen, anisotropy and diffuse transmission to a G-buffer. The G-buffer's own pass has
// neither the targets nor the bindings to spare, so the surfaces that have any are drawn again.
package layered

import (
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/world"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
)

//go:embed *.wgsl
var shaders embed.FS

// Pass draws layers.
type Pass struct {
	scope                   *gpu.Scope
	scene                   *gpuscene.Scene
	surfaces                *gpuscene.SurfacePass
	coats                   *gbuffer.Kernel
	depthLayout, coatLayout *wgpu.BindGroupLayout

	// These are nil until first used.
	clearLayout *wgpu.BindGroupLayout
	clearing    *wgpu.ComputePipeline
}

// New returns the pass.
func New(scope *gpu.Scope, scene *gpuscene.Scene, reader *gbuffer.Reader) *Pass {
	p := &Pass{
		scope:       scope,
		scene:       scene,
		surfaces:    scene.NewLayersPass(scope, "layers", wgsl.Const[uint32]("OWN_GROUP", gpuscene.OwnGroup), wgsl.Embedded(shaders, "layered.wgsl"), gbuffer.LayoutShader()),
		depthLayout: scope.Layout("layers", gpu.LayoutEntries(0, wgpu.ShaderStageFragment, gbuffer.DepthEntry())),
		coatLayout:  frame.ComputeLayout(scope, "coats", frame.Written(frame.RadianceFormat)),
	}
	p.surfaces.Groups, p.surfaces.Depth = append(p.surfaces.Groups, p.depthLayout), wgpu.DepthStencilState{}
	p.surfaces.Targets = func(material.Variant) []wgpu.ColorTargetState {
		return []wgpu.ColorTargetState{{Format: gbuffer.LayeringFormat, WriteMask: wgpu.ColorWriteMaskAll}}
	}
	p.coats = reader.NewKernel(wgsl.Join(wgsl.Const[uint32]("OWN_GROUP", gbuffer.OwnGroup), wgsl.Embedded(shaders, "coats.wgsl")), p.coatLayout).With(gbuffer.All)
	return p
}

// Draw returns the G-buffer with its layers, if the scene has any.
func (p *Pass) Draw(c *frame.Context, v *frame.View, visible *gpuscene.Visible, g gbuffer.GBuffer) gbuffer.GBuffer {
	if p.scene.World.SolidFeatures()&material.Layered == 0 || !v.Runs(command.PassDeferred) {
		return g
	}
	texture, load := frame.Texture{Label: "G-buffer layers", Size: v.Size, Format: gbuffer.LayeringFormat, Usage: frame.Drawn}, wgpu.LoadOpClear
	if g.Computed {
		texture.Usage, load = frame.Drawn|frame.Computed, wgpu.LoadOpLoad
		p.clear(c, c.Texture(v, texture))
	}
	g.Layering = c.Texture(v, texture)
	pass := c.Timer.Render(c.Encoder(), wgpu.RenderPassDescriptor{
		Label: "layers", ColorAttachments: []wgpu.RenderPassColorAttachment{{View: g.Layering.View, LoadOp: load, StoreOp: wgpu.StoreOpStore}},
	})
	defer gpu.End(pass)
	pass.SetBindGroup(gpuscene.OwnGroup, c.Bind("layers", p.depthLayout, frame.Views(g.Depth.Readable)), nil)
	p.surfaces.DrawRuns(c, pass, v, visible, false, func(run instancing.Run) bool {
		return !material.Variant(run.Pipeline).Blended() && p.scene.Materials.Layered(world.MaterialOf(run))
	})
	return g
}

// clear empties the layers in compute. A weak rasteriser takes many times as long.
func (p *Pass) clear(c *frame.Context, layering gpu.Target) {
	if p.clearing == nil {
		p.clearLayout = frame.ComputeLayout(p.scope, "layers", frame.Written(gbuffer.LayeringFormat))
		shader := p.scope.Shader("clear layers", wgsl.Join(frame.TileShader(), wgsl.Embedded(shaders, "clear.wgsl")))
		p.clearing = p.scope.ComputePipeline(shader, "clear", p.clearLayout)
	}
	frame.Check(p.scope.Err())
	pass := c.Compute("layers", c.Bind("layers", p.clearLayout, frame.Views(layering)))
	frame.Dispatch(pass, p.clearing, frame.SizeOf(layering))
}

// Coats returns the clear coats whose reflections are to be traced. Deferred shading has left those out.
func (p *Pass) Coats(c *frame.Context, v *frame.View, g gbuffer.GBuffer, lights gpuscene.Lights) gbuffer.Layer {
	if g.Layering.View == nil || p.scene.World.SolidFeatures()&material.Coated == 0 || !c.Gathers(&v.View) || v.Debug != command.DebugNone {
		return gbuffer.Layer{}
	}
	layer := gbuffer.NewLayer(c, v, "coats'", g.Depth.Readable)
	pass := p.coats.Begin(c, "layers", v, g, lights, layer.Weights)
	pass.SetBindGroup(gbuffer.OwnGroup, c.Bind("coats", p.coatLayout, frame.Views(layer.Normals)), nil)
	frame.Dispatch(pass, p.coats.Pipeline("coats"), v.Size)
	return layer
}
