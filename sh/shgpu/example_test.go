package shgpu_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/shgpu"
	"github.com/sconce3d/sconce/sh/trace"
)

// A shader asks how much light a uniform sky gives to the ground.
func ExampleSky() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	sky, err := shgpu.NewSky(device, sh.SkyConfig{})
	check(err)
	defer sky.Release()

	scope := gpu.NewScope(device)
	defer scope.Release()
	lux := scope.Buffer("lux", 16, wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc)
	ask := scope.Compose("ask", gpu.OwnPart(wgpu.ShaderStageCompute, gpu.WritableStorage()), shgpu.SkyPart(wgpu.ShaderStageCompute))
	pipeline := scope.ComputePipeline(scope.Shader("ask", ask.Shader(0, wgsl.File("ask.wgsl", `
		@group(0) @binding(0) var<storage, read_write> lux: vec3f;
		@compute @workgroup_size(1) fn main() { lux = sh_sky_irradiance(vec3f(0.0, 1.0, 0.0)); }`))), "main", ask.Layout)

	check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		check(sky.Set(encoder, nil, sh.Panorama{Width: 1, Height: 1, Pixels: []mgl32.Vec3{{1, 2, 3}}}))
		group, err := ask.Bind(gpu.OwnEntries(gpu.Bind(lux)), sky.Entries)
		check(err)
		pass := encoder.BeginComputePass(nil)
		defer gpu.End(pass)
		pass.SetPipeline(pipeline)
		pass.SetBindGroup(0, group, nil)
		pass.DispatchWorkgroups(1, 1, 1)
		return nil
	}))
	answer, err := gpu.ReadBuffer[float32](device, lux)
	check(err)
	fmt.Printf("%.2f\n", answer[:3])
	// Output: [3.14 6.28 9.42]
}

// A red floor under a white sun sends red light up, which a ceiling would catch.
func ExampleProbes() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	scene := trace.NewScene()
	floor, err := scene.AddMesh(trace.Mesh{Positions: []mgl32.Vec3{{-99, 0, 99}, {99, 0, 99}, {0, 0, -99}}, Indices: []uint32{0, 1, 2}})
	check(err)
	red, err := scene.AddMaterial(trace.Material{Color: mgl32.Vec4{0.5, 0, 0, 1}})
	check(err)
	_, err = scene.Add(trace.Instance{Mesh: floor, Material: red, Transform: mgl32.Ident4()})
	check(err)
	check(scene.SetSun(0, trace.Sun{Direction: mgl32.Vec3{0, -1, 0}, Illuminance: mgl32.Vec3{2, 2, 2}}))
	scene.Commit(true)

	sky, err := shgpu.NewSky(device, sh.SkyConfig{})
	check(err)
	defer sky.Release()
	probes, err := shgpu.NewProbes(device, sky)
	check(err)
	defer probes.Release()
	source, err := shgpu.NewTraced(device, scene)
	check(err)
	defer source.Release()
	check(probes.SetGrids([]sh.Grid{sh.GridOf(sh.Box{Centre: mgl32.Vec3{0, 1, 0}, Size: mgl32.Vec3{1, 1, 1}}, 8)}))

	for probes.Progress() < 1 {
		check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
			_, err := probes.Update(encoder, nil, source, 8)
			return err
		}))
		probes.Submitted()
		gpu.Wait(device)
	}
	baked, err := probes.Read()
	check(err)
	fmt.Printf("%.1f lux\n", baked.Probes[0].Irradiance.Evaluate(mgl32.Vec3{0, -1, 0}))
	// Output: [1.0 0.0 0.0] lux
}

// Probes are sorted, the smallest first, and need filtering only when they have changed.
func ExampleReflections() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	reflections, err := shgpu.NewReflections(device, sh.ReflectionConfig{CubeSize: sh.MinCubeSize})
	check(err)
	defer reflections.Release()
	scope := gpu.NewScope(device)
	defer scope.Release()
	side := reflections.CubeSize()
	faces := scope.Target("faces", 6*side, side, wgpu.TextureFormatRGBA16Float, wgpu.TextureUsageTextureBinding|wgpu.TextureUsageRenderAttachment)
	check(scope.Err())

	rooms := []sh.ReflectionProbe{{Box: sh.Box{Size: mgl32.Vec3{9, 4, 9}}}, {Box: sh.Box{Size: mgl32.Vec3{2, 2, 2}}}}
	for range 2 {
		changed, err := reflections.Set(rooms)
		check(err)
		if !changed {
			continue
		}
		for i, probe := range reflections.Probes() {
			check(gpu.Submit(device, "capture", func(encoder *wgpu.CommandEncoder) error {
				// Draw what probe.Camera sees into each sixth of faces, and then:
				return reflections.Filter(encoder, nil, i, faces)
			}))
			fmt.Println("filtered", probe.Size)
		}
	}
	// Output:
	// filtered [2 2 2]
	// filtered [9 4 9]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
