package decal

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// eraser clears part of the receivers' depth. Where a GPU has no fast clear, all of it takes longer than drawing them.
type eraser struct {
	scope     *gpu.Scope
	pipelines map[int]*wgpu.RenderPipeline // by the number of colour targets
}

// depthMargin is how far outside a slice its normals read the depth.
const depthMargin = 2

// begin begins a render pass whose depth is clear in and around a rectangle. Its colour targets keep what they hold.
func (e *eraser) begin(c *frame.Context, name string, rect image.Rectangle, depth gpu.Target, colors []gpu.Target) *wgpu.RenderPassEncoder {
	size, pipeline := frame.SizeOf(depth), e.pipeline(colors)
	if rect = rect.Inset(-depthMargin).Intersect(image.Rectangle{Max: size}); 2*rect.Dx()*rect.Dy() > size.X*size.Y {
		return c.Render(name, frame.WriteDepth(depth, wgpu.LoadOpClear), colors...)
	}
	pass := c.Render(name, frame.WriteDepth(depth, wgpu.LoadOpLoad), colors...)
	pass.SetScissorRect(uint32(rect.Min.X), uint32(rect.Min.Y), uint32(rect.Dx()), uint32(rect.Dy()))
	pass.SetPipeline(pipeline)
	pass.Draw(3, 1, 0, 0)
	return pass
}

func (e *eraser) pipeline(colors []gpu.Target) *wgpu.RenderPipeline {
	if e.pipelines[len(colors)] == nil {
		shader := e.scope.Shader("erase", wgsl.Embedded(shaders, "erase.wgsl"))
		d := wgpu.RenderPipelineDescriptor{
			Label:        "erase",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
			DepthStencil: &wgpu.DepthStencilState{Format: frame.DepthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionAlways},
		}
		if len(colors) > 0 {
			d.Fragment = &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{{Format: colors[0].Texture.GetFormat()}}}
		}
		e.pipelines[len(colors)] = e.scope.RenderPipeline(d)
	}
	return frame.Must(e.pipelines[len(colors)], e.scope.Err())
}
