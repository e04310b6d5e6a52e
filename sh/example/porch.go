package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

// block is struct Block in WGSL. The fourth numbers are padding, but for the albedo's alpha.
type block struct{ Min, Max, Albedo mgl32.Vec4 }

// sunlight is struct Sun in WGSL.
type sunlight struct{ Direction, Lux mgl32.Vec4 }

var (
	white, red, teal = mgl32.Vec4{0.75, 0.73, 0.7, 1}, mgl32.Vec4{0.8, 0.12, 0.06, 1}, mgl32.Vec4{0.06, 0.55, 0.5, 1}

	blocks = []block{
		{mgl32.Vec4{-200, -1, -200}, mgl32.Vec4{200, 0, 200}, mgl32.Vec4{0.42, 0.36, 0.28, 1}}, // the ground
		{mgl32.Vec4{-2.8, 0, -3.3}, mgl32.Vec4{2.8, 3, -3}, white},                             // three walls
		{mgl32.Vec4{-2.8, 0, -3}, mgl32.Vec4{-2.5, 3, 1}, red},
		{mgl32.Vec4{2.5, 0, -3}, mgl32.Vec4{2.8, 3, 1}, teal},
		{mgl32.Vec4{-3, 3, -3.5}, mgl32.Vec4{3, 3.3, 1.2}, white}, // the roof
		{mgl32.Vec4{-1.6, 0, -1.4}, mgl32.Vec4{-0.6, 1.9, -0.4}, white},
		{mgl32.Vec4{0.6, 0, -0.6}, mgl32.Vec4{1.6, 0.9, 0.4}, white},
	}
	sun = sunlight{mgl32.Vec4{-0.55, -0.62, -0.56}.Normalize(), mgl32.Vec4{10, 9, 7.5}}

	// lit is the box that the probes fill. trace.Place finds such boxes in any scene.
	lit = sh.Box{Centre: mgl32.Vec3{0, 1.7, -0.5}, Size: mgl32.Vec3{7.6, 3.8, 7.6}}
)

// porch gives the tracer the blocks and the sun that the shader draws.
func porch() *trace.Scene {
	cube := trace.Mesh{Indices: []uint32{
		0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
	}}
	for i := range 8 {
		cube.Positions = append(cube.Positions, mgl32.Vec3{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)})
	}
	scene := trace.NewScene()
	mesh := demo.Must(scene.AddMesh(cube))
	for _, b := range blocks {
		place := mgl32.Translate3D(b.Min.Vec3().Elem()).Mul4(mgl32.Scale3D(b.Max.Sub(b.Min).Vec3().Elem()))
		demo.Must(scene.Add(trace.Instance{Mesh: mesh, Material: demo.Must(scene.AddMaterial(trace.Material{Color: b.Albedo})), Transform: place}))
	}
	demo.Check(scene.SetSun(0, trace.Sun{Direction: sun.Direction.Vec3(), Illuminance: sun.Lux.Vec3()}))
	scene.Commit(true)
	return scene
}

// clearSky is blue overhead and pale at the horizon.
func clearSky() sh.Panorama {
	p := sh.Panorama{Width: 1, Height: 128}
	horizon, zenith := mgl32.Vec3{0.75, 0.85, 1}, mgl32.Vec3{0.16, 0.32, 0.75}
	for y := range p.Height {
		up := math.Cos(math.Pi * (float64(y) + 0.5) / float64(p.Height))
		p.Pixels = append(p.Pixels, zenith.Add(horizon.Sub(zenith).Mul(float32(math.Exp(-5*math.Abs(up))))))
	}
	return p
}
