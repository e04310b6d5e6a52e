package main

import (
	"image"
	"unsafe"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

const (
	colorFormat = wgpu.TextureFormatRGBA32Float
	depthFormat = wgpu.TextureFormatDepth32Float
	vertexBytes = uint64(unsafe.Sizeof(vertex{}))
)

var vertexLayout = []wgpu.VertexBufferLayout{{ArrayStride: vertexBytes, StepMode: wgpu.VertexStepModeVertex, Attributes: []wgpu.VertexAttribute{
	{ShaderLocation: 0, Offset: 0, Format: wgpu.VertexFormatFloat32x3},
	{ShaderLocation: 1, Offset: 12, Format: wgpu.VertexFormatFloat32x3},
	{ShaderLocation: 2, Offset: 24, Format: wgpu.VertexFormatFloat32x4},
}}}

func (r *renderer) buffer(label string, contents []byte, usage wgpu.BufferUsage) *wgpu.Buffer {
	return r.device.CreateBufferInit(&wgpu.BufferInitDescriptor{Label: label, Contents: contents, Usage: usage | wgpu.BufferUsageCopyDst})
}

// compile reports a fault by the file and the line that it is in.
func (r *renderer) compile(source wgsl.Source) (*wgpu.ShaderModule, error) {
	shader, err := r.device.TryCreateShaderModule(&wgpu.ShaderModuleDescriptor{WGSLSource: &wgpu.ShaderSourceWGSL{Code: source.String()}})
	return shader, source.Explain(err)
}

// pipeline draws triangles with one bind group and one sample a pixel.
func (r *renderer) pipeline(group *wgpu.BindGroupLayout, d wgpu.RenderPipelineDescriptor) *wgpu.RenderPipeline {
	d.Layout = r.device.CreatePipelineLayout(&wgpu.PipelineLayoutDescriptor{BindGroupLayouts: []*wgpu.BindGroupLayout{group}})
	defer d.Layout.Release()
	d.Primitive.Topology = wgpu.PrimitiveTopologyTriangleList
	d.Multisample = wgpu.MultisampleState{Count: 1, Mask: 1}
	return r.device.CreateRenderPipeline(&d)
}

func (r *renderer) drawSolids(pass *wgpu.RenderPassEncoder, pipeline *wgpu.RenderPipeline) {
	pass.SetPipeline(pipeline)
	pass.SetVertexBuffer(0, r.vertices, 0, wgpu.WholeSize)
	pass.Draw(uint32(r.vertices.GetSize()/vertexBytes), 1, 0, 0)
}

func (r *renderer) submit(record func(*wgpu.CommandEncoder) error) error {
	encoder := r.device.CreateCommandEncoder(nil)
	defer encoder.Release()
	if err := record(encoder); err != nil {
		return err
	}
	commands, err := encoder.TryFinish(nil)
	if err != nil {
		return err
	}
	defer commands.Release()
	r.queue.Submit(commands)
	return nil
}

// target is a picture of radiance, which starts transparent, and its depth.
type target struct{ color, depth gpu.Target }

func (r *renderer) newTarget(width, height int) target {
	create := func(format wgpu.TextureFormat, usage wgpu.TextureUsage) gpu.Target {
		texture := r.device.CreateTexture(&wgpu.TextureDescriptor{
			Format: format, Usage: usage | wgpu.TextureUsageRenderAttachment, MipLevelCount: 1, SampleCount: 1,
			Dimension: wgpu.TextureDimension2D, Size: wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1},
		})
		return gpu.Target{Texture: texture, View: texture.CreateView(nil)}
	}
	return target{create(colorFormat, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopySrc), create(depthFormat, 0)}
}

// begin starts a pass over part of the target, and keeps the colour that is there.
func (t target) begin(encoder *wgpu.CommandEncoder, viewport image.Rectangle) *wgpu.RenderPassEncoder {
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments: []wgpu.RenderPassColorAttachment{{View: t.color.View, LoadOp: wgpu.LoadOpLoad, StoreOp: wgpu.StoreOpStore}},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{
			View: t.depth.View, DepthLoadOp: wgpu.LoadOpClear, DepthClearValue: 1, DepthStoreOp: wgpu.StoreOpDiscard,
		},
	})
	gpu.SetViewport(pass, viewport)
	return pass
}

func (t target) release() {
	for _, half := range []gpu.Target{t.color, t.depth} {
		half.View.Release()
		half.Texture.Release()
	}
}
