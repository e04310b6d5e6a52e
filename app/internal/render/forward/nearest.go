package forward

import (
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/app/internal/render/footprint"
	"github.com/sconce3d/sconce/app/internal/render/frame"
	"github.com/sconce3d/sconce/app/internal/render/gbuffer"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/app/internal/render/shading"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// drawNearest draws the sorted surfaces again, and keeps the nearest in each pixel.
func (p *Pass) drawNearest(c *frame.Context, v *frame.View, visible *gpuscene.Visible, opaque gpu.Target, lights gpuscene.Lights, painted bool) gbuffer.Layer {
	if p.nearest == nil {
		p.nearest = p.scene.NewSurfacePass(p.scope, "nearest blended", wgsl.Embedded(shaders, "nearest.wgsl"), frame.Shader(), shading.Shader(gpuscene.ShadingGroup))
		p.nearest.Groups, p.nearest.Depth.DepthCompare = append(p.nearest.Groups, p.scene.Layouts.Shading), wgpu.CompareFunctionGreaterEqual
		target := wgpu.ColorTargetState{Format: frame.RadianceFormat, WriteMask: wgpu.ColorWriteMaskAll}
		p.nearest.Targets = func(material.Variant) []wgpu.ColorTargetState { return []wgpu.ColorTargetState{target, target} }
	}
	texture := func(label string, format wgpu.TextureFormat) gpu.Target {
		return c.Texture(v, frame.Texture{Label: label, Size: v.Size, Format: format, Usage: frame.Drawn | frame.Copied, System: footprint.Probes})
	}
	layer := gbuffer.Layer{Depth: texture("blended depth", frame.DepthFormat), Normals: texture("blended normals", frame.RadianceFormat), Weights: texture("blended weights", frame.RadianceFormat)}
	c.Copy(opaque, layer.Depth)
	pass := c.Timer.Render(c.Encoder, wgpu.RenderPassDescriptor{
		Label: "forward",
		ColorAttachments: []wgpu.RenderPassColorAttachment{
			{View: layer.Normals.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}, {View: layer.Weights.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore},
		},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: layer.Depth.View, DepthLoadOp: wgpu.LoadOpLoad, DepthStoreOp: wgpu.StoreOpStore},
	})
	p.drawSorted(c, pass, p.nearest, v, visible, lights, painted)
	return layer
}
