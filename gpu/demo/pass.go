package demo

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
)

// DepthFormat is that of [Depth].
const DepthFormat = wgpu.TextureFormatDepth32Float

// Depth returns the state of a pipeline that tests and writes depth.
func Depth(compare wgpu.CompareFunction) *wgpu.DepthStencilState {
	return &wgpu.DepthStencilState{Format: DepthFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: compare}
}

// Pipeline describes a render pipeline with at most one vertex buffer and one colour target.
type Pipeline struct {
	Shader *wgpu.ShaderModule
	// Vertex and Fragment are entry points. The second may be empty.
	Vertex, Fragment string
	// Attributes follow each other in a vertex, from location 0 on.
	Attributes []wgpu.VertexFormat
	Primitive  wgpu.PrimitiveState
	Depth      *wgpu.DepthStencilState
	Color      wgpu.TextureFormat
	Blend      *wgpu.BlendState
}

// Create makes the pipeline, with a layout for each bind group.
func (p Pipeline) Create(scope *gpu.Scope, groups ...*wgpu.BindGroupLayout) *wgpu.RenderPipeline {
	d := wgpu.RenderPipelineDescriptor{Label: p.Vertex, Vertex: wgpu.VertexState{Module: p.Shader, EntryPoint: p.Vertex}, Primitive: p.Primitive, DepthStencil: p.Depth}
	buffer := wgpu.VertexBufferLayout{StepMode: wgpu.VertexStepModeVertex}
	for i, format := range p.Attributes {
		buffer.Attributes = append(buffer.Attributes, wgpu.VertexAttribute{Format: format, Offset: buffer.ArrayStride, ShaderLocation: uint32(i)})
		buffer.ArrayStride += uint64(format.ByteSize())
		d.Vertex.Buffers = []wgpu.VertexBufferLayout{buffer}
	}
	if p.Fragment != "" {
		d.Fragment = &wgpu.FragmentState{Module: p.Shader, EntryPoint: p.Fragment}
		if p.Color != wgpu.TextureFormatUndefined {
			d.Fragment.Targets = []wgpu.ColorTargetState{{Format: p.Color, Blend: p.Blend, WriteMask: wgpu.ColorWriteMaskAll}}
		}
	}
	return Must(scope.RenderPipeline(d, groups...), scope.Err())
}

// Pass describes a render pass. It may lack either target.
type Pass struct {
	Color, Depth gpu.Target
	// Background and Far are the clear colour and the clear depth. Keep loads the targets instead of clearing them.
	Background wgpu.Color
	Far        float32
	Keep       bool
}

// Record begins the pass, sets a pipeline and the bind groups from 0 on, calls draw, and ends the pass.
func (p Pass) Record(encoder *wgpu.CommandEncoder, pipeline *wgpu.RenderPipeline, draw func(*wgpu.RenderPassEncoder), groups ...*wgpu.BindGroup) {
	load := wgpu.LoadOpClear
	if p.Keep {
		load = wgpu.LoadOpLoad
	}
	var d wgpu.RenderPassDescriptor
	if p.Color.View != nil {
		d.ColorAttachments = []wgpu.RenderPassColorAttachment{{View: p.Color.View, LoadOp: load, StoreOp: wgpu.StoreOpStore, ClearValue: p.Background}}
	}
	if p.Depth.View != nil {
		d.DepthStencilAttachment = &wgpu.RenderPassDepthStencilAttachment{View: p.Depth.View, DepthLoadOp: load, DepthStoreOp: wgpu.StoreOpStore, DepthClearValue: p.Far}
	}
	pass := gpu.Outside(encoder).BeginRenderPass(&d)
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	for i, group := range groups {
		pass.SetBindGroup(uint32(i), group, nil)
	}
	draw(pass)
}

// Compute records a pass that runs a pipeline over some pixels, in workgroups of 8x8, with the bind groups from 0 on.
func Compute(encoder *wgpu.CommandEncoder, pipeline *wgpu.ComputePipeline, size image.Point, groups ...*wgpu.BindGroup) {
	pass := gpu.Outside(encoder).BeginComputePass(nil)
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	for i, group := range groups {
		pass.SetBindGroup(uint32(i), group, nil)
	}
	pass.DispatchWorkgroups(gpu.Workgroups(size.X, 8), gpu.Workgroups(size.Y, 8), 1)
}
