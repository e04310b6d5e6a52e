// Example draws a sunny porch twice. On the left the sky alone fills the shade. On the right a grid of
// probes does: the roof keeps the sky out, and the floor and walls throw the sun's light back in.
//
//	go run ./example [-o FILE.png]
package main

import (
	_ "embed"
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
)

//go:embed porch.wgsl
var porchShader string

func main() {
	demo.Main("sh.png", func(scope *gpu.Scope) *image.RGBA { return render(scope, 640, 1500) })
}

// render draws two squares of a side, in pixels, with at most some probes.
func render(scope *gpu.Scope, side, most int) *image.RGBA {
	device := scope.Device()
	sky := demo.Must(shgpu.NewSky(device, sh.SkyConfig{CubeSize: sh.MinCubeSize}))
	defer sky.Release()
	probes := demo.Must(shgpu.NewProbes(device, sky))
	defer probes.Release()
	source := demo.Must(shgpu.NewTraced(device, porch()))
	defer source.Release()

	demo.Check(probes.SetGrids([]sh.Grid{sh.GridOf(lit, most)}))
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) { demo.Check(sky.Set(encoder, nil, clearSky())) })
	// A game updates once a frame, and goes on. A still picture waits until the light has settled.
	for probes.Restart(); probes.Progress() < 1; gpu.Wait(device) {
		demo.Submit(scope, func(encoder *wgpu.CommandEncoder) { demo.Must(probes.Update(encoder, nil, source, most)) })
		probes.Submitted()
	}

	const compute, format = wgpu.ShaderStageCompute, wgpu.TextureFormatRGBA8Unorm
	group := scope.Compose("porch",
		gpu.OwnPart(compute, gpu.Uniform(), gpu.Storage(), gpu.WritableTexture(format, wgpu.TextureViewDimension2D)), shgpu.SkyPart(compute), shgpu.GridPart(compute))
	pipeline := scope.ComputePipeline(scope.Shader("porch", group.Shader(0, wgsl.File("porch.wgsl", porchShader))), "draw", group.Layout)
	size := image.Pt(2*side, side)
	picture := demo.Target(scope, size, format)
	own := gpu.OwnEntries(demo.Uniform(scope, sun), demo.Storage(scope, blocks), gpu.Bind(picture.View))
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
		demo.Compute(encoder, pipeline, size, demo.Must(group.Bind(own, sky.Entries, probes.Entries)))
	})
	return demo.Read(scope, picture)
}
