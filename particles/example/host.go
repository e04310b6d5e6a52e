package main

import (
	"embed"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/particles/particlesgpu"
)

//go:embed *.wgsl
var shaders embed.FS

// The host has bindings 0 to 2, and gives the library those from 3 on.
const firstBinding = 3

// host is a renderer of one frame: a sun with a shadow map, and a field. With more frames to draw, it
// would keep its pipelines, and its bind groups in a gpu.Group.
type host struct {
	scope           *gpu.Scope
	scene           *wgpu.Buffer
	shadow, picture gpu.Target
}

// scene is struct Scene in WGSL.
type scene struct {
	SunFromWorld, RayFromClip mgl32.Mat4
	Eye                       mgl32.Vec4
}

const shadowFormat, pictureFormat = wgpu.TextureFormatDepth32Float, wgpu.TextureFormatRGBA8UnormSrgb

func newHost(scope *gpu.Scope, eye, sun camera.View, width, height int) *host {
	s := scene{sun.ClipFromWorld(), eye.ClipFromRelative().Inv(), eye.Position().Vec4(1)}
	return &host{
		scope:   scope,
		scene:   scope.BufferWith("scene", gpu.Bytes(&s), wgpu.BufferUsageUniform),
		shadow:  scope.Target("shadow", 2*height, 2*height, shadowFormat, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageTextureBinding),
		picture: scope.Target("picture", width, height, pictureFormat, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc),
	}
}

func (h *host) drawShadows(encoder *wgpu.CommandEncoder, billboards *particlesgpu.Billboards, sun camera.Frustum, emitters []*particles.Live) error {
	layout := h.scope.Layout("shadow", slices.Concat(
		gpu.LayoutEntries(0, wgpu.ShaderStageVertex, gpu.Uniform()), particlesgpu.CasterLayoutEntries(firstBinding)))
	group := h.scope.BindGroup("shadow", layout, slices.Concat(gpu.Entries(0, gpu.Bind(h.scene)), billboards.CasterEntries(firstBinding)))
	shader := h.scope.Shader("shadow", wgsl.Join(particles.CasterShader(wgsl.Slot{Binding: firstBinding}), wgsl.Embedded(shaders, "shadow.wgsl")))
	pipeline := h.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
		Label:        "shadow",
		Vertex:       wgpu.VertexState{Module: shader, EntryPoint: "vertex"},
		DepthStencil: &wgpu.DepthStencilState{Format: shadowFormat, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater},
		Fragment:     &wgpu.FragmentState{Module: shader, EntryPoint: "fragment"},
	}, layout)
	if err := h.scope.Err(); err != nil {
		return err
	}
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: h.shadow.View, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore},
	})
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, group, nil)
	billboards.DrawCasters(pass, &sun, emitters)
	return nil
}

func (h *host) drawPicture(encoder *wgpu.CommandEncoder, view *particlesgpu.View) error {
	layout := h.scope.Layout("field", slices.Concat(
		gpu.LayoutEntries(0, wgpu.ShaderStageVertex|wgpu.ShaderStageFragment,
			gpu.Uniform(), gpu.Texture(wgpu.TextureSampleTypeDepth, wgpu.TextureViewDimension2D), gpu.Sampler(wgpu.SamplerBindingTypeComparison)),
		particlesgpu.BillboardLayoutEntries(firstBinding)))
	sampler := h.scope.Sampler(wgpu.SamplerDescriptor{
		Label: "shadow", Compare: wgpu.CompareFunctionGreaterEqual, MagFilter: wgpu.FilterModeLinear, MinFilter: wgpu.FilterModeLinear,
		AddressModeU: wgpu.AddressModeClampToEdge, AddressModeV: wgpu.AddressModeClampToEdge,
	})
	group := h.scope.BindGroup("field", layout, slices.Concat(
		gpu.Entries(0, gpu.Bind(h.scene), gpu.Bind(h.shadow.View), gpu.Bind(sampler)), view.Entries(firstBinding)))
	shader := h.scope.Shader("field", wgsl.Join(particles.BillboardShader(wgsl.Slot{Binding: firstBinding}), wgsl.Embedded(shaders, "field.wgsl")))
	pipeline := func(name string) *wgpu.RenderPipeline {
		return h.scope.RenderPipeline(wgpu.RenderPipelineDescriptor{
			Label:  name,
			Vertex: wgpu.VertexState{Module: shader, EntryPoint: name + "_vertex"},
			Fragment: &wgpu.FragmentState{Module: shader, EntryPoint: name + "_fragment", Targets: []wgpu.ColorTargetState{
				{Format: pictureFormat, Blend: &wgpu.BlendStatePremultipliedAlphaBlending, WriteMask: wgpu.ColorWriteMaskAll},
			}},
		}, layout)
	}
	field, billboard := pipeline("field"), pipeline("billboard")
	if err := h.scope.Err(); err != nil {
		return err
	}
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments: []wgpu.RenderPassColorAttachment{{View: h.picture.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore}},
	})
	defer gpu.End(pass)
	pass.SetBindGroup(0, group, nil)
	pass.SetPipeline(field)
	pass.Draw(3, 1, 0, 0)
	pass.SetPipeline(billboard)
	view.Draw(pass)
	return nil
}
