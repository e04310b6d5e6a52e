package clustergpu_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/cluster"
	"github.com/sconce3d/sconce/cluster/clustergpu"
	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
)

// Of three lights, one is behind the camera.
func ExampleClusterer() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	clusterer, err := clustergpu.New(device, cluster.Config{})
	check(err)
	defer clusterer.Release()
	check(clusterer.Set(0, []cluster.Element{
		cluster.Point(mgl32.Vec3{-1, 0, -5}, 1), cluster.Point(mgl32.Vec3{1, 0, -9}, 1), cluster.Point(mgl32.Vec3{0, 0, 5}, 1),
	}))
	view, err := clusterer.NewView()
	check(err)

	eye := camera.View{ViewFromWorld: mgl32.Ident4(), ClipFromView: camera.Perspective(1, 1, 0.1, 100, camera.Reversed)}
	check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
		// After this, shade with clustergpu.Part and view.Entries.
		return view.Fill(encoder, nil, eye, 64, 64)
	}))
	view.Submitted()
	gpu.Wait(device) // in place of a few more frames
	fmt.Println(view.Stats().Visible(cluster.PointLight), "lights in view")
	// Output: 2 lights in view
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
