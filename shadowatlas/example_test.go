package shadowatlas_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/shadowatlas"
)

// A still point light is drawn once.
func ExamplePlanner() {
	planner, err := shadowatlas.NewPlanner(shadowatlas.Config{})
	if err != nil {
		log.Fatal(err)
	}
	planner.SetLamp(0, shadowatlas.Lamp{Position: mgl32.Vec3{0, 2, 0}, Range: 10, Intensity: 30})
	frame := shadowatlas.Frame{Scene: aabb.Box{Min: mgl32.Vec3{-5, 0, -5}, Max: mgl32.Vec3{5, 3, 5}}}
	for range 2 {
		fmt.Println(len(planner.Plan(frame).Draws), "draws for a tile of", planner.Word(0).Tile().Size)
	}
	// Output:
	// 6 draws for a tile of 2048
	// 0 draws for a tile of 2048
}
