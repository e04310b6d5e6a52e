package effects_test

import (
	"fmt"
	"log"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/effects"
)

func ExampleGet() {
	cutout, err := effects.Get("cutout")
	check(err)
	fmt.Println(cutout.Has(decalfx.SurfaceHook), cutout.Has(decalfx.Discards), cutout.Has(decalfx.PostHook))
	// Output: true true false
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
