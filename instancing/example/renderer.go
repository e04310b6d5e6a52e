package main

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

//go:embed town.wgsl
var townShader string

// eye mirrors Eye in town.wgsl.
type eye struct {
	clipFromOffset mgl32.Mat4
	position       mgl32.Vec3
	_              float32
}

// renderer stands for the host's own: it owns the targets, the pipelines and the bind groups.
type renderer struct {
	scope         *gpu.Scope
	colour, depth gpu.Target
	layout        *wgpu.BindGroupLayout
	pipelines     map[bool]*wgpu.RenderPipeline // by Run.Mirrored
}

func newRenderer(scope *gpu.Scope) *renderer {
	const colour, depth = wgpu.TextureFormatRGBA8UnormSrgb, wgpu.TextureFormatDepth32Float
	r := &renderer{
		scope:     scope,
		colour:    scope.Target("colour", 2*side, side, colour, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc),
		depth:     scope.Target("depth", 2*side, side, depth, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageTextureBinding),
		layout:    scope.Layout("town", append(gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Uniform()), instancinggpu.LayoutEntries(1, wgpu.ShaderStageVertex)...)),
		pipelines: map[bool]*wgpu.RenderPipeline{},
	}
	shader := scope.Shader("town", wgsl.Join(instancing.Shader(wgsl.Slot{Group: 0, Binding: 1}), wgsl.File("town.wgsl", townShader)))
	vertices := wgpu.VertexBufferLayout{ArrayStride: 24, StepMode: wgpu.VertexStepModeVertex, Attributes: []wgpu.VertexAttribute{
		{Format: wgpu.VertexFormatFloat32x3}, {Format: wgpu.VertexFormatFloat32x3, Offset: 12, ShaderLocation: 1},
	}}
	for mirrored, front := range map[bool]wgpu.FrontFace{false: wgpu.FrontFaceCCW, true: wgpu.FrontFaceCW} {
		r.pipelines[mirrored] = scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:        "town",
			Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex", Buffers: []wgpu.VertexBufferLayout{vertices}},
			Primitive:    wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList, FrontFace: front, CullMode: wgpu.CullModeBack},
			DepthStencil: &wgpu.DepthStencilState{Format: depth, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater},
			Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment", Targets: []wgpu.ColorTargetState{{Format: colour, WriteMask: wgpu.ColorWriteMaskAll}}},
		}, r.layout)
	}
	return r
}

// draw shows one phase of the list through each camera, side by side. The early one clears the picture.
func (r *renderer) draw(encoder *wgpu.CommandEncoder, culler *instancinggpu.Culler, list *instancinggpu.List, phase int, cameras ...camera.View) error {
	var groups []*wgpu.BindGroup
	for _, c := range cameras {
		uniform := eye{clipFromOffset: c.ClipFromRelative(), position: c.Position()}
		buffer := r.scope.BufferWith("eye", gpu.Bytes(&uniform), wgpu.BufferUsageUniform)
		groups = append(groups, r.scope.BindGroup("town", r.layout, append(gpu.Entries(0, gpu.Bind(buffer)), list.Entries(1)...)))
	}
	if err := r.scope.Err(); err != nil {
		return err
	}
	load := wgpu.LoadOpLoad
	if phase == instancinggpu.Early {
		load = wgpu.LoadOpClear
	}
	sky := wgpu.Color{R: 0.55, G: 0.68, B: 0.85, A: 1}
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments:       []wgpu.RenderPassColorAttachment{{View: r.colour.View, LoadOp: load, StoreOp: wgpu.StoreOpStore, ClearValue: sky}},
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: r.depth.View, DepthLoadOp: load, DepthStoreOp: wgpu.StoreOpStore},
	})
	defer gpu.End(pass)
	culler.BindGeometry(pass, 0)
	for i, group := range groups {
		gpu.SetViewport(pass, image.Rect(i*side, 0, (i+1)*side, side))
		pass.SetBindGroup(0, group, nil)
		for _, run := range list.Runs() {
			pass.SetPipeline(r.pipelines[run.Mirrored])
			list.Draw(pass, phase, run)
		}
	}
	return nil
}
