// Gather draws a room with a polished floor and a glowing block, whose bounced light and reflections are traced
// from each pixel.
//
//	go run ./example/gather [-o FILE.png]
package main

import (
	_ "embed"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
)

//go:embed room.wgsl
var roomShader string

func main() {
	demo.Main("gather.png", func(scope *gpu.Scope) *image.RGBA { return render(scope, image.Pt(512, 512)) })
}

// lens is struct Lens in WGSL.
type lens struct {
	Unused          [4]uint32
	Eye             mgl32.Vec3
	Near            float32
	HalfFieldOfView mgl32.Vec4
}

// render draws a square picture.
func render(scope *gpu.Scope, size image.Point) *image.RGBA {
	device := scope.Device()
	sky := demo.Must(shgpu.NewSky(device, sh.SkyConfig{CubeSize: sh.MinCubeSize}))
	defer sky.Release()
	tracer := demo.Must(shgpu.NewTracer(device, room()))
	defer tracer.Release()
	gatherer := demo.Must(gather.New(device, sky))
	defer gatherer.Release()
	view := gatherer.NewView()
	defer view.Release()
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) { demo.Check(tracer.Upload(encoder, nil)) })

	const compute, flat, fieldOfView, near = wgpu.ShaderStageCompute, wgpu.TextureViewDimension2D, 1, 0.1
	const r32, rgba16, rgba8 = wgpu.TextureFormatR32Float, wgpu.TextureFormatRGBA16Float, wgpu.TextureFormatRGBA8Unorm
	own := scope.Compose("room", gpu.OwnPart(compute, gpu.Uniform(), gpu.WritableTexture(r32, flat), gpu.WritableTexture(rgba16, flat), gpu.WritableTexture(rgba8, flat)))
	light := scope.Compose("light", gather.Part(compute))
	shader := scope.Shader("room", wgsl.Join(tracer.Shader(1), light.Shader(2), wgsl.File("room.wgsl", roomShader)))
	draw, shade := scope.ComputePipeline(shader, "draw", own.Layout, tracer.Layout()), scope.ComputePipeline(shader, "shade", own.Layout, tracer.Layout(), light.Layout)

	eye := mgl32.Vec3{0.3, 1.2, 3.8}
	uniform := demo.Uniform(scope, lens{Eye: eye.Sub(tracer.Origin()), Near: near, HalfFieldOfView: mgl32.Vec4{fieldOfView / 2.0}})
	depth, normals, picture := demo.Target(scope, size, r32), demo.Target(scope, size, rgba16), demo.Target(scope, size, rgba8)
	targets := demo.Must(own.Bind(gpu.OwnEntries(uniform, gpu.Bind(depth.View), gpu.Bind(normals.View), gpu.Bind(picture.View))))
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
		demo.Compute(encoder, draw, size, targets, tracer.Group())
		// A game gathers once in each frame. A still picture asks for many frames' rays at once.
		demo.Check(view.Gather(encoder, nil, gather.Frame{
			Tracer: tracer, Origin: eye, Size: size, Depth: depth.View, Normals: normals.View, Rounds: 16,
			Camera: camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(fieldOfView, 1, near, float32(math.Inf(1)), camera.Reversed)},
		}))
		demo.Compute(encoder, shade, size, targets, tracer.Group(), demo.Must(light.Bind(view.Entries)))
	})
	return demo.Read(scope, picture)
}
