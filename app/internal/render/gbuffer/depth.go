package gbuffer

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Depth is a view's depth. The compute rasteriser leaves it in a float texture, and copying that into
// a depth texture costs a pass, so it is put off until some pass needs one.
type Depth struct {
	// Readable is whichever texture has it, and binds as a [DepthEntry].
	Readable gpu.Target

	texture gpu.Target
	copier  *depthCopier // nil once the depth texture has it
}

// DepthEntry is the layout of a texture_2d<f32> that takes both kinds of texture.
func DepthEntry() wgpu.BindGroupLayoutEntry {
	return gpu.Texture(wgpu.TextureSampleTypeUnfilterableFloat, wgpu.TextureViewDimension2D)
}

// CopyToTexture returns the depth texture, and fills it first if need be. Call it outside any pass.
func (d *Depth) CopyToTexture(c *frame.Context) gpu.Target {
	if d.copier != nil {
		d.copier.record(c, d.Readable, d.texture)
		d.Readable, d.copier = d.texture, nil
	}
	return d.texture
}

// depthCopier draws a float texture into a depth texture, which nothing can copy or write to.
type depthCopier struct {
	layout   *wgpu.BindGroupLayout
	pipeline *wgpu.RenderPipeline
}

func newDepthCopier(scope *gpu.Scope) *depthCopier {
	layout := scope.Layout("depth", gpu.LayoutEntries(0, wgpu.ShaderStageFragment, DepthEntry()))
	shader := scope.Shader("depth", wgsl.Embedded(shaders, "depth.wgsl"))
	return &depthCopier{layout, scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Label:        "depth",
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList},
		DepthStencil: &wgpu.DepthStencilState{Format: frame.DepthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionAlways},
		Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
	}, layout)}
}

func (d *depthCopier) record(c *frame.Context, from, to gpu.Target) {
	source := c.Bind("depth", d.layout, frame.Views(from))
	pass := c.Render("depth", frame.WriteDepth(to, wgpu.LoadOpLoad))
	defer gpu.End(pass)
	pass.SetPipeline(d.pipeline)
	pass.SetBindGroup(0, source, nil)
	pass.Draw(3, 1, 0, 0)
}
