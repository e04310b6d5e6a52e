// Example lights a yard of pillars with 2,000 clustered lights, and writes the picture.
//
//	go run ./example [-o FILE.png]
package main

import (
	_ "embed"
	"flag"
	"image"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gpuimage"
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
	path := flag.String("o", "cluster.png", "the picture to write")
	flag.Parse()
	err := gpuimage.SavePNG(*path, func(device *wgpu.Device) (*image.RGBA, error) { return render(device, 960, 540, false) })
	if err != nil {
		log.Fatal(err)
	}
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

func render(device *wgpu.Device, width, height int, bypass bool) (*image.RGBA, error) {
	lights, elements := scatter()
	eye := camera.View{
		ViewFromWorld: mgl32.LookAt(1, 9, 8, -4, 0, -8, 0, 1, 0),
		ClipFromView:  camera.Perspective(0.8, float32(width)/float32(height), 0.1, 200, camera.Reversed),
	}

	clusterer, err := clustergpu.New(device, cluster.Config{})
	if err != nil {
		return nil, err
	}
	defer clusterer.Release()
	if err := clusterer.Set(0, elements); err != nil {
		return nil, err
	}
	view, err := clusterer.NewView()
	if err != nil {
		return nil, err
	}
	view.Bypass = bypass

	// The host has bindings 0 to 2, and gives the library those from 3 on.
	const first, format = 3, wgpu.TextureFormatRGBA8Unorm
	scope := gpu.NewScope(device)
	defer scope.Release()
	layout := scope.Layout("yard", slices.Concat(
		gpu.LayoutEntries(0, wgpu.ShaderStageCompute, gpu.Uniform(), gpu.Storage(), gpu.WritableTexture(format, wgpu.TextureViewDimension2D)),
		clustergpu.LayoutEntries(first, wgpu.ShaderStageCompute)))
	shader := scope.Shader("yard", wgsl.Join(cluster.Shader(wgsl.Slot{Binding: first}), wgsl.File("yard.wgsl", yard)))
	pipeline := scope.ComputePipeline(shader, "draw", layout)
	matrices := [2]mgl32.Mat4{eye.ViewFromWorld.Inv(), eye.ClipFromView}
	target := scope.Target("yard", width, height, format, wgpu.TextureUsageStorageBinding|wgpu.TextureUsageCopySrc)
	own := gpu.Entries(0,
		gpu.Bind(scope.BufferWith("camera", gpu.Bytes(&matrices), wgpu.BufferUsageUniform)),
		gpu.Bind(scope.BufferWith("lights", wgpu.ToBytes(lights), wgpu.BufferUsageStorage)),
		gpu.Bind(target.View))

	err = gpu.Submit(device, "yard", func(encoder *wgpu.CommandEncoder) error {
		if err := view.Fill(encoder, nil, eye, width, height); err != nil {
			return err
		}
		// With more frames to draw, a gpu.Group keeps this until the entries change.
		group := scope.BindGroup("yard", layout, slices.Concat(own, view.Entries(first)))
		if err := scope.Err(); err != nil {
			return err
		}
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(gpu.Workgroups(width, 8), gpu.Workgroups(height, 8), 1)
		return nil
	})
	view.Submitted()
	if err != nil {
		return nil, err
	}
	return gpuimage.Read(device, target.Texture)
}
