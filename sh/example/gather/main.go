// Gather draws a room with a polished floor and a glowing block, whose bounced light and reflections are traced
// from each pixel.
//
//	go run ./example/gather [-o FILE.png]
package main

import (
	_ "embed"
	"errors"
	"flag"
	"image"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gpuimage"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/shgpu/gather"
)

//go:embed room.wgsl
var roomShader string

func main() {
	path := flag.String("o", "gather.png", "the picture to write")
	flag.Parse()
	if err := gpuimage.SavePNG(*path, func(device *wgpu.Device) (*image.RGBA, error) { return render(device, 512) }); err != nil {
		log.Fatal(err)
	}
}

// lens is struct Lens in WGSL.
type lens struct {
	Unused          [4]uint32
	Eye             mgl32.Vec3
	Near            float32
	HalfFieldOfView mgl32.Vec4
}

func render(device *wgpu.Device, side int) (*image.RGBA, error) {
	scope := gpu.NewScope(device)
	defer scope.Release()
	scene, err := room()
	if err != nil {
		return nil, err
	}
	sky, err := shgpu.NewSky(device, sh.SkyConfig{CubeSize: sh.MinCubeSize})
	if err != nil {
		return nil, err
	}
	defer sky.Release()
	tracer, err := shgpu.NewTracer(device, scene)
	if err != nil {
		return nil, err
	}
	defer tracer.Release()
	gatherer, err := gather.New(device, sky)
	if err != nil {
		return nil, err
	}
	defer gatherer.Release()
	view := gatherer.NewView()
	defer view.Release()
	if err := gpu.Submit(device, "scene", func(encoder *wgpu.CommandEncoder) error { return tracer.Upload(encoder, nil) }); err != nil {
		return nil, err
	}

	const stage, fieldOfView, near = wgpu.ShaderStageCompute, 1, 0.1
	eye := mgl32.Vec3{0.3, 1.2, 3.8}
	uniform := scope.BufferWith("lens", gpu.Bytes(&lens{Eye: eye.Sub(tracer.Origin()), Near: near, HalfFieldOfView: mgl32.Vec4{fieldOfView / 2.0}}), wgpu.BufferUsageUniform)
	layouts, entries := []wgpu.BindGroupLayoutEntry{gpu.Uniform()}, []wgpu.BindGroupEntry{gpu.Bind(uniform)}
	target := func(label string, format wgpu.TextureFormat) gpu.Target {
		t := scope.Target(label, side, side, format, wgpu.TextureUsageStorageBinding|wgpu.TextureUsageTextureBinding|wgpu.TextureUsageCopySrc)
		layouts, entries = append(layouts, gpu.WritableTexture(format, wgpu.TextureViewDimension2D)), append(entries, gpu.Bind(t.View))
		return t
	}
	depth, normals, picture := target("depth", wgpu.TextureFormatR32Float), target("normals", wgpu.TextureFormatRGBA16Float), target("picture", wgpu.TextureFormatRGBA8Unorm)
	own, lit := scope.Layout("room", gpu.LayoutEntries(0, stage, layouts...)), scope.Layout("light", gather.LayoutEntries(0, stage))
	shader := scope.Shader("room", wgsl.Join(tracer.Shader(1), gather.Shader(wgsl.Slot{Group: 2}), wgsl.File("room.wgsl", roomShader)))
	draw, shade := scope.ComputePipeline(shader, "draw", own, tracer.Layout()), scope.ComputePipeline(shader, "shade", own, tracer.Layout(), lit)
	groups := []*wgpu.BindGroup{scope.BindGroup("room", own, gpu.Entries(0, entries...)), tracer.Group()}
	if err := scope.Err(); err != nil {
		return nil, err
	}
	err = gpu.Submit(device, "room", func(encoder *wgpu.CommandEncoder) error {
		run(encoder, draw, side, groups)
		// A game gathers once in each frame. A still picture asks for many frames' rays at once.
		err := view.Gather(encoder, nil, gather.Frame{
			Tracer: tracer, Origin: eye, Size: image.Pt(side, side), Depth: depth.View, Normals: normals.View, Rounds: 16,
			Camera: camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(fieldOfView, 1, near, float32(math.Inf(1)), camera.Reversed)},
		})
		if err == nil {
			run(encoder, shade, side, append(groups, scope.BindGroup("light", lit, view.Entries(0))))
		}
		return errors.Join(err, scope.Err())
	})
	if err != nil {
		return nil, err
	}
	return gpuimage.Read(device, picture.Texture)
}

func run(encoder *wgpu.CommandEncoder, pipeline *wgpu.ComputePipeline, side int, groups []*wgpu.BindGroup) {
	pass := encoder.BeginComputePass(nil)
	defer gpu.End(pass)
	pass.SetPipeline(pipeline)
	for i, group := range groups {
		pass.SetBindGroup(uint32(i), group, nil)
	}
	pass.DispatchWorkgroups(gpu.Workgroups(side, 8), gpu.Workgroups(side, 8), 1)
}
