package sh_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
)

// A uniform sky of radiance 1 gives π lux to any surface.
func ExampleCoefficients() {
	radiance, err := sh.ProjectPanorama(sh.Panorama{Width: 1, Height: 1, Pixels: []mgl32.Vec3{{1, 1, 1}}})
	check(err)
	fmt.Printf("%.3f\n", radiance.Irradiance().Windowed().Evaluate(mgl32.Vec3{0, 1, 0}))
	// Output: [3.142 3.142 3.142]
}

func ExampleGrid() {
	grid := sh.Grid{Box: sh.Box{Size: mgl32.Vec3{8, 3, 4}}, Counts: [3]int{5, 2, 3}}
	check(grid.Validate())
	fmt.Println(grid.Probes(), "probes,", grid.Spacing(), "apart, from", grid.Position(0))
	// Output: 30 probes, [2 3 2] apart, from [-4 -1.5 -2]
}

func ExampleBaked() {
	room := sh.ReflectionProbe{Box: sh.Box{Size: mgl32.Vec3{8, 3, 4}}, Fade: 0.5}
	baked := sh.Baked{Layout: sh.Layout{Reflections: []sh.ReflectionProbe{room}}}
	var file bytes.Buffer
	check(baked.Write(&file))
	read, err := sh.ReadBaked(&file)
	check(err)
	fmt.Println(read.Reflections[0].Size)
	// Output: [8 3 4]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
