package wgsl_test

import (
	"fmt"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// A file that two sources hold is joined once.
func ExampleSource() {
	shared := wgsl.File("square.wgsl", "fn square(x: f32) -> f32 { return x * x; }")
	library := wgsl.Join(shared, wgsl.Slot{Group: 1, Binding: 4}.Consts("FOG"))
	fmt.Print(wgsl.Join(library, shared, wgsl.Const("SHADOWS", true)))
	// Output:
	// fn square(x: f32) -> f32 { return x * x; }
	// const FOG_GROUP = 1u;
	// const FOG_BINDING = 4u;
	// const SHADOWS = true;
}
