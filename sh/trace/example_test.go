package trace_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace"
)

func ExampleScene() {
	scene := trace.NewScene()
	mesh, err := scene.AddMesh(trace.Mesh{Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, Indices: []uint32{0, 1, 2}})
	check(err)
	red, err := scene.AddMaterial(trace.Material{Color: mgl32.Vec4{0.8, 0, 0, 1}})
	check(err)
	_, err = scene.Add(trace.Instance{Mesh: mesh, Material: red, Transform: mgl32.Translate3D(0, 0, -3)})
	check(err)
	scene.Commit(true)

	snapshot := scene.Snapshot()
	hit, ok := snapshot.Cast(mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}, 100)
	fmt.Printf("%v %.1f %.1f\n", ok, hit.Distance, snapshot.Surface(hit).Albedo)
	// Output: true 3.0 [0.8 0.0 0.0]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
