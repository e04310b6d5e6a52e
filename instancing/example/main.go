// Example draws a town of boxes with instancing, and writes instancing.png. The left half is what a
// camera sees. The right half draws that camera's list from above, which shows what was culled:
// all that is out of view, or behind other houses.
package main

import (
	"flag"
	"fmt"
	"image"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/gpu/gpuimage"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/instancing/instancinggpu"
)

const side = 600 // of each half, in pixels

func main() {
	path := flag.String("o", "instancing.png", "the picture to write")
	flag.Parse()
	err := gpuimage.SavePNG(*path, func(device *wgpu.Device) (*image.RGBA, error) {
		scene, err := newTown()
		if err != nil {
			return nil, err
		}
		picture, stats, err := render(device, scene)
		if err == nil {
			fmt.Printf("drew %d of %d instances\n", stats.Drawn, scene.Len())
		}
		return picture, err
	})
	if err != nil {
		log.Fatal(err)
	}
}

func render(device *wgpu.Device, scene *instancing.Scene) (*image.RGBA, instancinggpu.Stats, error) {
	var none instancinggpu.Stats
	culler, err := instancinggpu.New(device, scene)
	if err != nil {
		return nil, none, err
	}
	defer culler.Release()
	list, err := culler.NewList()
	if err != nil {
		return nil, none, err
	}
	scope := gpu.NewScope(device)
	defer scope.Release()
	r := newRenderer(scope)

	street := camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{-60, 16, 70}, mgl32.Vec3{-25, 1, 25}, mgl32.Vec3{0, 1, 0}),
		ClipFromView:  camera.Perspective(0.9, 1, 0.5, 170, camera.Reversed),
	}
	above := camera.View{
		ViewFromWorld: mgl32.LookAtV(mgl32.Vec3{0, 60, 0}, mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}),
		ClipFromView:  camera.Orthographic(townReach, townReach, 0, 100, camera.Reversed),
	}
	list.Chooser = culler.NewChooser()
	frame := func(encoder *wgpu.CommandEncoder) error {
		if err := culler.Upload(encoder, nil); err != nil {
			return err
		}
		if err := list.Chooser.Choose(encoder, nil, instancing.GaugeOf(street)); err != nil {
			return err
		}
		view := instancing.View{Frustum: street.Frustum(), Layers: 1}
		if err := list.CullEarly(encoder, nil, view, instancinggpu.Occlusion{Camera: street, Width: side, Height: side}); err != nil {
			return err
		}
		if err := r.draw(encoder, culler, list, instancinggpu.Early, street, above); err != nil {
			return err
		}
		if err := list.CullLate(encoder, nil, r.depth.View); err != nil {
			return err
		}
		return r.draw(encoder, culler, list, instancinggpu.Late, street, above)
	}
	// The first frame draws all of the frustum, and learns what is hidden.
	for range 2 {
		if err := gpu.Submit(device, "frame", frame); err != nil {
			return nil, none, err
		}
		list.Submitted()
	}
	picture, err := gpuimage.Read(device, r.colour.Texture)
	return picture, list.Stats(), err
}
