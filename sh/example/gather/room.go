package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/demo"
	"github.com/sconce3d/sconce/sh/trace"
)

var (
	plaster = trace.Material{Color: mgl32.Vec4{0.75, 0.73, 0.7, 1}, Gloss: trace.Gloss{Roughness: 1}}
	red     = trace.Material{Color: mgl32.Vec4{0.8, 0.12, 0.06, 1}, Gloss: trace.Gloss{Roughness: 1}}
	steel   = trace.Material{Color: mgl32.Vec4{0.6, 0.62, 0.65, 1}, Gloss: trace.Gloss{Roughness: 0.1, Metallic: 1}}
	glow    = trace.Material{Emission: mgl32.Vec3{30, 26, 20}}
)

// room returns a closed room of blocks, whose only light is a glowing one.
func room() *trace.Scene {
	square := trace.Mesh{Indices: []uint32{0, 1, 3, 0, 3, 2}, Positions: []mgl32.Vec3{{-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}}}
	scene := trace.NewScene()
	face := demo.Must(scene.AddMesh(square))
	add := func(material trace.Material, centre, half mgl32.Vec3) {
		paint := demo.Must(scene.AddMaterial(material))
		for _, side := range []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
			turn := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 0, 1}, side).Mat4()
			demo.Must(scene.Add(trace.Instance{Mesh: face, Material: paint, Transform: mgl32.Translate3D(centre.Elem()).Mul4(mgl32.Scale3D(half.Elem())).Mul4(turn)}))
		}
	}
	add(steel, mgl32.Vec3{0, -1, 0}, mgl32.Vec3{5, 1, 5})
	add(red, mgl32.Vec3{-3, 1, 0}, mgl32.Vec3{1, 3, 5})
	for _, centre := range []mgl32.Vec3{{7, 0, 0}, {0, 8, 0}, {0, 0, -7}, {0, 0, 9}} {
		add(plaster, centre, mgl32.Vec3{5, 5, 5})
	}
	add(plaster, mgl32.Vec3{-0.6, 0.8, -0.6}, mgl32.Vec3{0.4, 0.8, 0.4})
	add(glow, mgl32.Vec3{1.1, 1.6, 0.2}, mgl32.Vec3{0.12, 0.12, 0.12})
	scene.Commit(true)
	return scene
}
