package main

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gpuimage"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed balls.wgsl
var balls string

const (
	// The scene is a floor and four balls, each a grid of cells.
	objects, cells = 5, 128
	// The host has binding 0, and gives the library those from 1 on.
	first = 1
)

func render(device *wgpu.Device, frame decalfx.Frame, width, height int) (*image.RGBA, error) {
	eye := camera.View{
		ViewFromWorld: mgl32.LookAt(0, 3.6, 9, 0, 0.7, 0, 0, 1, 0),
		ClipFromView:  camera.Perspective(0.62, float32(width)/float32(height), 0.1, 200, camera.Reversed),
	}
	decals, err := decalfxgpu.New(device)
	if err != nil {
		return nil, err
	}
	defer decals.Release()
	view, err := decals.NewView()
	if err != nil {
		return nil, err
	}
	if err := decals.Set(frame); err != nil {
		return nil, err
	}
	slices, err := view.Plan(eye, width, height, 1<<cutting|1<<sketching)
	if err != nil {
		return nil, err
	}

	scope := gpu.NewScope(device)
	defer scope.Release()
	const stages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment
	layout := scope.Layout("balls", append(gpu.LayoutEntries(0, stages, gpu.Uniform()), decalfxgpu.LayoutEntries(first, stages)...))
	matrices := [2]mgl32.Mat4{eye.ClipFromWorld(), eye.ViewFromWorld.Inv()}
	uniform := scope.BufferWith("camera", gpu.Bytes(&matrices), wgpu.BufferUsageUniform)
	// With more frames to draw, keep this in a gpu.Group.
	group := scope.BindGroup("balls", layout, append(gpu.Entries(0, gpu.Bind(uniform)), view.Entries(first)...))
	receivers, shaded := pipelines(scope, layout, wgsl.Join(
		decals.Shader(wgsl.Slot{Binding: first}),
		frame.Listeners[cutting].Effect.Instance("cut_", decalfx.SurfaceHook),
		frame.Listeners[rippling].Effect.Instance("ripple_", decalfx.VertexHook),
		wgsl.Const("CUTTING", uint32(cutting)), wgsl.Const("RIPPLING", uint32(rippling)), wgsl.Const("CELLS", uint32(cells)),
		wgsl.File("balls.wgsl", balls)))
	const usage = wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding
	depth := scope.Target("depth", width, height, wgpu.TextureFormatDepth32Float, usage)
	color := scope.Target("color", width, height, wgpu.TextureFormatRGBA8Unorm, usage|wgpu.TextureUsageStorageBinding|wgpu.TextureUsageCopySrc)
	if err := scope.Err(); err != nil {
		return nil, err
	}

	err = gpu.Submit(device, "balls", func(encoder *wgpu.CommandEncoder) error {
		// Every object has every layer here, so one depth pass serves all the slices.
		draw(encoder, receivers, group, depth)
		for _, slice := range slices {
			if err := view.Project(encoder, nil, slice.Layer, decalfxgpu.Receivers{Depth: depth.View}); err != nil {
				return err
			}
		}
		draw(encoder, shaded, group, depth, wgpu.RenderPassColorAttachment{
			View: color.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.Color{A: 1},
		})
		return view.Post(encoder, nil, sketching, decalfxgpu.Picture{Color: color, Depth: depth.View})
	})
	if err != nil {
		return nil, err
	}
	return gpuimage.Read(device, color.Texture)
}

// pipelines returns the scene's depth with effects off, and its colour with them on.
func pipelines(scope *gpu.Scope, layout *wgpu.BindGroupLayout, source wgsl.Source) (receivers, shaded *wgpu.RenderPipeline) {
	module := scope.Shader("balls", source)
	d := wgpu.RenderPipelineDescriptor{
		Label:     "balls",
		Vertex:    wgpu.VertexState{Module: module, EntryPoint: "at_rest"},
		Primitive: wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList},
		DepthStencil: &wgpu.DepthStencilState{
			Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: wgpu.OptionalBoolTrue, DepthCompare: wgpu.CompareFunctionGreater,
		},
	}
	receivers = scope.RenderPipeline(d, layout)
	d.Vertex.EntryPoint = "moved"
	d.Fragment = &wgpu.FragmentState{Module: module, EntryPoint: "shade", Targets: []wgpu.ColorTargetState{
		{Format: wgpu.TextureFormatRGBA8Unorm, WriteMask: wgpu.ColorWriteMaskAll},
	}}
	return receivers, scope.RenderPipeline(d, layout)
}

func draw(encoder *wgpu.CommandEncoder, pipeline *wgpu.RenderPipeline, group *wgpu.BindGroup, depth gpu.Target, colors ...wgpu.RenderPassColorAttachment) {
	pass := encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
		ColorAttachments:       colors,
		DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{View: depth.View, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore},
	})
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, group, nil)
	pass.Draw(6*cells*cells, objects, 0, 0)
}
