package instancinggpu_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

// Four of a row of triangles are ahead of the camera, and one run draws them.
func ExampleCuller() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	scene, err := instancing.NewScene(instancing.Config{})
	check(err)
	mesh, err := scene.AddMesh(instancing.Mesh{
		Streams: [][]byte{wgpu.ToBytes([]mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})}, Indices: []uint32{0, 1, 2}, Bounds: aabb.Box{Max: mgl32.Vec3{1, 1, 0}},
	})
	check(err)
	for z := range 10 {
		_, err := scene.Add(instancing.Instance{Mesh: mesh, Transform: mgl32.Translate3D(0, 0, float32(10*z-35)), Layers: 1})
		check(err)
	}
	eye := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(1, 1, 0.1, 100, camera.Reversed)}

	culler, err := instancinggpu.New(device, scene)
	check(err)
	defer culler.Release()
	list, err := culler.NewList()
	check(err)
	check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		check(culler.Upload(encoder, nil))
		// After this, in a render pass, call culler.BindGeometry, and list.Draw for each of list.Runs.
		return list.Cull(encoder, nil, []instancing.View{{Frustum: eye.Frustum(), Layers: 1}})
	}))
	list.Submitted()
	gpu.Wait(device) // in place of a few more frames
	fmt.Println(list.Stats().Drawn, "instances in", len(list.Runs()), "run")
	// Output: 4 instances in 1 run
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
