// Example lights a yard of pillars with 2,000 clustered lights, and writes the picture.
//
//	go run ./example [-o FILE.png]
package main

import (
	_ "embed"
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed yard.wgsl
var yard string

// light is the host's own record of a light. Spots shine straight down.
type light struct {
	Position mgl32.Vec3
	Range    float32
	Candela  mgl32.Vec3
	CosAngle float32
}

func main() {
	demo.Main("cluster.png", func(scope *gpu.Scope) *image.RGBA { return render(scope, image.Pt(960, 540), false) })
}

// scatter returns the lights, and an element for each at the same index.
func scatter() (lights []light, elements []cluster.Element) {
	r := rand.New(rand.NewPCG(1, 2))
	palette := []mgl32.Vec3{{1, 0.35, 0.08}, {0.1, 0.45, 1}, {1, 0.1, 0.3}, {0.1, 0.8, 0.6}}
	for i := range 2000 {
		position := mgl32.Vec3{120*r.Float32() - 60, 0.3 + r.Float32(), 10 - 100*r.Float32()}
		l := light{position, 3, palette[r.IntN(len(palette))].Mul(1.5), -2}
		element := cluster.Point(l.Position, l.Range)
		if i%10 == 0 {
			const angle = 0.3
			position[1] = 5
			l = light{position, 8, mgl32.Vec3{90, 75, 55}, float32(math.Cos(angle))}
			element = cluster.Spot(l.Position, mgl32.Vec3{0, -1, 0}, l.Range, angle)
		}
		lights, elements = append(lights, l), append(elements, element)
	}
	return lights, elements
}

func render(scope *gpu.Scope, size image.Point, bypass bool) *image.RGBA {
	lights, elements := scatter()
	clusterer := demo.Must(clustergpu.New(scope.Device(), cluster.Config{}))
	defer clusterer.Release()
	demo.Check(clusterer.Set(0, elements))
	view := demo.Must(clusterer.NewView())
	view.Bypass = bypass

	const compute, format = wgpu.ShaderStageCompute, wgpu.TextureFormatRGBA8Unorm
	group := scope.Compose("yard", gpu.OwnPart(compute, gpu.Uniform(), gpu.Storage(), gpu.WritableTexture(format, wgpu.TextureViewDimension2D)), clustergpu.Part(compute))
	pipeline := scope.ComputePipeline(scope.Shader("yard", group.Shader(0, wgsl.File("yard.wgsl", yard))), "draw", group.Layout)

	eye := camera.View{
		ViewFromWorld: mgl32.LookAt(1, 9, 8, -4, 0, -8, 0, 1, 0),
		ClipFromView:  camera.Perspective(0.8, float32(size.X)/float32(size.Y), 0.1, 200, camera.Reversed),
	}
	picture := demo.Target(scope, size, format)
	own := gpu.OwnEntries(demo.Uniform(scope, [2]mgl32.Mat4{eye.ViewFromWorld.Inv(), eye.ClipFromView}), demo.Storage(scope, lights), gpu.Bind(picture.View))
	demo.Submit(scope, func(encoder *wgpu.CommandEncoder) {
		demo.Check(view.Fill(encoder, nil, eye, size.X, size.Y))
		demo.Compute(encoder, pipeline, size, demo.Must(group.Bind(own, view.Entries)))
	})
	view.Submitted()
	return demo.Read(scope, picture)
}
