// Example draws a sunny porch twice. On the left the sky alone fills the shade. On the right a grid of
// probes does: the roof keeps the sky out, and the floor and walls throw the sun's light back in.
//
//	go run ./example [-o FILE.png]
package main

import (
	_ "embed"
	"errors"
	"flag"
	"image"
	"log"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/gpuimage"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
)

//go:embed porch.wgsl
var porchShader string

func main() {
	path := flag.String("o", "sh.png", "the picture to write")
	flag.Parse()
	err := gpuimage.SavePNG(*path, func(device *wgpu.Device) (*image.RGBA, error) { return render(device, 640, 1500) })
	if err != nil {
		log.Fatal(err)
	}
}

// render draws two squares of a side, in pixels, with at most some probes.
func render(device *wgpu.Device, side, most int) (*image.RGBA, error) {
	scene, err := porch()
	if err != nil {
		return nil, err
	}
	sky, err := shgpu.NewSky(device, sh.SkyConfig{CubeSize: sh.MinCubeSize})
	if err != nil {
		return nil, err
	}
	defer sky.Release()
	probes, err := shgpu.NewProbes(device, sky)
	if err != nil {
		return nil, err
	}
	defer probes.Release()
	source, err := shgpu.NewTraced(device, scene)
	if err != nil {
		return nil, err
	}
	defer source.Release()

	err = errors.Join(
		probes.SetGrids([]sh.Grid{sh.GridOf(lit, most)}),
		gpu.Submit(device, "sky", func(encoder *wgpu.CommandEncoder) error { return sky.Set(encoder, nil, clearSky()) }))
	// A game updates once a frame, and goes on. A still picture waits until the light has settled.
	probes.Restart()
	for err == nil && probes.Progress() < 1 {
		err = gpu.Submit(device, "probes", func(encoder *wgpu.CommandEncoder) error {
			_, err := probes.Update(encoder, nil, source, most)
			return err
		})
		probes.Submitted()
		gpu.Wait(device)
	}
	if err != nil {
		return nil, err
	}
	return shade(device, side, sky, probes)
}

func shade(device *wgpu.Device, side int, sky *shgpu.Sky, probes *shgpu.Probes) (*image.RGBA, error) {
	// The host has bindings 0 to 2, and gives the library those from 3 on.
	const skyAt, gridAt = 3, 3 + sh.SkyBindings
	const stage, format = wgpu.ShaderStageCompute, wgpu.TextureFormatRGBA8Unorm
	scope := gpu.NewScope(device)
	defer scope.Release()
	target := scope.Target("porch", 2*side, side, format, wgpu.TextureUsageStorageBinding|wgpu.TextureUsageCopySrc)
	layout := scope.Layout("porch", slices.Concat(
		gpu.LayoutEntries(0, stage, gpu.Uniform(), gpu.Storage(), gpu.WritableTexture(format, wgpu.TextureViewDimension2D)),
		shgpu.SkyLayoutEntries(skyAt, stage), shgpu.GridLayoutEntries(gridAt, stage)))
	own := gpu.Entries(0,
		gpu.Bind(scope.BufferWith("sun", gpu.Bytes(&sun), wgpu.BufferUsageUniform)),
		gpu.Bind(scope.BufferWith("blocks", wgpu.ToBytes(blocks), wgpu.BufferUsageStorage)),
		gpu.Bind(target.View))
	group := scope.BindGroup("porch", layout, slices.Concat(own, sky.Entries(skyAt), probes.Entries(gridAt)))
	pipeline := scope.ComputePipeline(scope.Shader("porch", wgsl.Join(
		sh.SkyShader(wgsl.Slot{Binding: skyAt}), sh.GridShader(wgsl.Slot{Binding: gridAt}), wgsl.File("porch.wgsl", porchShader),
	)), "draw", layout)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	err := gpu.Submit(device, "porch", func(encoder *wgpu.CommandEncoder) error {
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(gpu.Workgroups(2*side, 8), gpu.Workgroups(side, 8), 1)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return gpuimage.Read(device, target.Texture)
}
