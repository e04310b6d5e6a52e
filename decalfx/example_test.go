package decalfx_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/decalfx"
)

// A game asks whether two points are under a projector.
func ExampleProjector() {
	projectors := []decalfx.Projector{{WorldFromShape: mgl32.Scale3D(2, 2, 2), Shape: decalfx.Sphere, Layers: 1 << 3, Fade: 0.25}}
	for _, x := range []float32{1, 3} {
		fmt.Println(decalfx.Query(projectors, 3, decalfx.Point{Position: mgl32.Vec3{x, 0, 0}, Layers: 1 << 3}).Mask)
	}
	// Output:
	// 0.75
	// 0
}

func ExampleEffect() {
	tint, err := decalfx.ParseEffect("tint.wgsl", `
struct Params {
    colour: vec3f, // = 1, 0.5, 0: what the picture is multiplied by
}

fn post(in: DecalPixel) -> vec3f { return in.color * params.colour; }`)
	check(err)
	fmt.Println(tint.Has(decalfx.PostHook), tint.Params()[0].Name, tint.Params()[0].Default.Vec3())
	fmt.Println(tint.Validate(decalfx.Params{}.With("color", 1, 0, 0)))
	// Output:
	// true colour [1 0.5 0]
	// tint.wgsl has no parameter "color"; it has colour
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
