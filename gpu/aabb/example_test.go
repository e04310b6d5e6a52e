package aabb_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
)

func ExampleBox() {
	crate := aabb.Box{Max: mgl32.Vec3{1, 1, 1}}
	around := aabb.Empty()
	fmt.Println(around.Finite())
	for _, x := range []float32{-2, 5} {
		around = around.Union(crate.Transformed(mgl32.Translate3D(x, 0, 0)))
	}
	fmt.Println(around.Finite(), around.Centre(), around.Size())
	// Output:
	// false
	// true [2 0.5 0.5] [8 1 1]
}
