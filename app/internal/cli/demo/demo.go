// Package demo builds the scenes that the command knows as demo:NAME. Each is a function that
// returns a script, made from package kit and no files. To add one, list it in demos.
package demo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

var demos = map[string]func() *script.Scene{
	"atrium":    atrium,
	"canyon":    canyon,
	"gallery":   gallery,
	"lights":    lights,
	"materials": materials,
	"monitors":  monitors,
	"particles": smithy,
	"shadows":   shadows,
	"swarm":     swarm,
	"town":      town,
	"xray":      xray,
}

// Names lists the demos.
func Names() []string { return slices.Sorted(maps.Keys(demos)) }

// Open builds a demo.
func Open(name string) (*script.Scene, error) {
	build, ok := demos[name]
	if !ok {
		return nil, fmt.Errorf("there is no such demo; there are: %s", strings.Join(Names(), ", "))
	}
	return build(), nil
}

var origin = asset.At(0, 0, 0)

// camera returns a camera with a vertical field of view in degrees.
func camera(name string, degrees float32, at asset.Transform) *script.Thing {
	return &script.Thing{Name: name, Transform: at, Camera: &asset.Camera{Name: name, FovY: mgl32.DegToRad(degrees), Near: 0.05}}
}
