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
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed balls.wgsl
var balls string

// The scene is a floor and four balls, each a grid of cells.
const objects, cells = 5, 128

func render(scope *gpu.Scope, frame decalfx.Frame, size image.Point) *image.RGBA {
	eye := camera.View{
		ViewFromWorld: mgl32.LookAt(0, 3.6, 9, 0, 0.7, 0, 0, 1, 0),
		ClipFromView:  camera.Perspective(0.62, float32(size.X)/float32(size.Y), 0.1, 200, camera.Reversed),
	}
	decals := demo.Must(decalfxgpu.New(scope.Device()))
	defer decals.Release()
	view := demo.Must(decals.NewView())
	demo.Check(decals.Set(frame))
	layers := demo.Must(view.Plan(eye, size.X, size.Y, 1<<cutting|1<<sketching))

	const stages, format = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment, wgpu.TextureFormatRGBA8Unorm
	group := scope.Compose("balls", gpu.OwnPart(stages, gpu.Uniform()), decals.Part(stages))
	shader := scope.Shader("balls", group.Shader(0,
		frame.Listeners[cutting].Effect.Instance("cut_", decalfx.SurfaceHook),
		frame.Listeners[rippling].Effect.Instance("ripple_", decalfx.VertexHook),
		wgsl.Const("CUTTING", uint32(cutting)), wgsl.Const("RIPPLING", uint32(rippling)), wgsl.Const("CELLS", uint32(cells)),
		wgsl.File("balls.wgsl", balls)))
	// Decals land on the scene's depth with effects off.
	receivers := demo.Pipeline{Shader: shader, Vertex: "at_rest", Depth: demo.Depth(wgpu.CompareFunctionGreater)}.Create(scope, group.Layout)
	shaded := demo.Pipeline{Shader: shader, Vertex: "moved", Fragment: "shade", Depth: demo.Depth(wgpu.CompareFunctionGreater), Color: format}.Create(scope, group.Layout)

	depth, color := demo.Target(scope, size, demo.DepthFormat), demo.Target(scope, size, format)
	bound := demo.Must(group.Bind(gpu.OwnEntries(demo.Uniform(scope, [2]mgl32.Mat4{eye.ClipFromWorld(), eye.ViewFromWorld.Inv()})), view.Entries))
	draw := func(pass *wgpu.RenderPassEncoder) { pass.Draw(6*cells*cells, objects, 0, 0) }
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
		// Every object has every layer here, so one depth pass serves them all.
		demo.Pass{Depth: depth}.Record(encoder, receivers, draw, bound)
		for _, slice := range layers {
			demo.Check(view.Project(encoder, nil, slice.Layer, decalfxgpu.Receivers{Depth: depth.View}))
		}
		demo.Pass{Color: color, Depth: depth, Background: wgpu.ColorBlack}.Record(encoder, shaded, draw, bound)
		demo.Check(view.Post(encoder, nil, sketching, decalfxgpu.Picture{Color: color, Depth: depth.View}))
	})
	return demo.Read(scope, color)
}
