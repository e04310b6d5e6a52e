package shadowatlasgpu_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/shadowatlas"
	"github.com/sconce3d/sconce/shadowatlas/shadowatlasgpu"
)

// The host draws a still lamp's six faces once, and then only the one in which a caster changed.
func ExampleAtlas() {
	context, err := gpu.Open(gpu.Config{})
	check(err)
	defer context.Release()
	device := context.Device

	planner, err := shadowatlas.NewPlanner(shadowatlas.Config{Size: 1024})
	check(err)
	atlas, err := shadowatlasgpu.New(device, planner)
	check(err)
	defer atlas.Release()
	planner.SetLamp(0, shadowatlas.Lamp{Position: mgl32.Vec3{0, 2, 0}, Range: 10, Intensity: 30})

	room := aabb.Box{Min: mgl32.Vec3{-5, 0, -5}, Max: mgl32.Vec3{5, 3, 5}}
	crate := aabb.Box{Min: mgl32.Vec3{4, 0, 0}, Max: mgl32.Vec3{5, 1, 1}}
	for _, changed := range [][]aabb.Box{nil, nil, {crate}} {
		plan, drawn := planner.Plan(shadowatlas.Frame{Scene: room, StillsChanged: changed}), 0
		check(gpu.Submit(device, "frame", func(encoder *wgpu.CommandEncoder) error {
			return atlas.Record(encoder, nil, plan, shadowatlasgpu.Host{Draw: func(*wgpu.RenderPassEncoder, int) error {
				drawn++ // draw the casters here, with shadowatlas.CasterShader
				return nil
			}})
		}))
		fmt.Println("faces drawn:", drawn)
	}
	// Output:
	// faces drawn: 6
	// faces drawn: 0
	// faces drawn: 1
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
