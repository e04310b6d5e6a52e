package gpuimage_test

import (
	"fmt"
	"log"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gpuimage"
)

func ExampleRead() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	scope := gpu.NewScope(device)
	defer scope.Release()
	target := scope.Target("picture", 3, 2, wgpu.TextureFormatRGBA8Unorm, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
	check(scope.Err())
	check(gpu.Submit(device, "clear", func(encoder *wgpu.CommandEncoder) error {
		gpu.End(encoder.BeginRenderPass(&wgpu.RenderPassDescriptor{ColorAttachments: []wgpu.RenderPassColorAttachment{
			{View: target.View, LoadOp: wgpu.LoadOpClear, StoreOp: wgpu.StoreOpStore, ClearValue: wgpu.Color{R: 1, A: 1}},
		}}))
		return nil
	}))
	picture, err := gpuimage.Read(device, target.Texture)
	check(err)
	fmt.Println(picture.Rect.Size(), picture.At(2, 1))
	// Output: (3,2) {255 0 0 255}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
