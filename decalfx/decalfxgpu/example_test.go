package decalfxgpu_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gpuimage"
)

// A post effect inverts a white wall where a projector touches it.
func ExampleDecals() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	decals, err := decalfxgpu.New(device)
	check(err)
	defer decals.Release()
	view, err := decals.NewView()
	check(err)
	invert, err := decalfx.ParseEffect("invert.wgsl", "fn post(in: DecalPixel) -> vec3f { return 1.0 - in.color; }")
	check(err)
	check(decals.Set(decalfx.Frame{
		Projectors: []decalfx.Projector{{WorldFromShape: mgl32.Translate3D(0, 0, -5), Shape: decalfx.Sphere, Layers: 1}},
		Listeners:  []decalfx.Listener{{Effect: invert}},
	}))

	const side, drawn = 8, wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding
	scope := gpu.NewScope(device)
	defer scope.Release()
	colour := scope.Target("colour", side, side, wgpu.TextureFormatRGBA8Unorm, drawn|wgpu.TextureUsageStorageBinding|wgpu.TextureUsageCopySrc)
	depth := scope.Target("depth", side, side, wgpu.TextureFormatDepth32Float, drawn)
	check(scope.Err())

	eye := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Orthographic(2, 2, 0, 10, camera.Reversed)}
	check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		// Clearing to a depth of a half stands in for drawing a wall 5 m away.
		gpu.End(encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{
			ColorAttachments: []wgpu.RenderPassColorAttachment{
				{View: colour.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.ColorWhite},
			},
			DepthStencilAttachment: &wgpu.RenderPassDepthStencilAttachment{
				View: depth.View, DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpStore, DepthClearValue: 0.5,
			},
		}))
		seen, err := view.Plan(eye, side, side, 1)
		check(err)
		for _, slice := range seen {
			check(view.Project(encoder, nil, slice.Layer, decalfxgpu.Receivers{Depth: depth.View}))
		}
		return view.Post(encoder, nil, 0, decalfxgpu.Picture{Color: colour, Depth: depth.View})
	}))
	picture, err := gpuimage.Read(device, colour.Texture)
	check(err)
	fmt.Println("corner", picture.At(0, 0), "middle", picture.At(4, 4))
	// Output: corner {255 255 255 255} middle {0 0 0 255}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
