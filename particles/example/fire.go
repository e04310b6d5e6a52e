package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/particles"
)

// fire is a system written in Go. particles.ReadSystem gives the same from a file.
func fire() *particles.System {
	wind := mgl32.Vec3{0.55, 0, 0}
	return &particles.System{GUID: particles.GUID{1}, Name: "bonfire", Emitters: []particles.Emitter{
		{
			Name: "flames", Rate: 900, Shape: particles.Shape{Kind: particles.Cone, Radius: 0.55, Spread: 0.1},
			Lifetime: particles.Range{Min: 0.4, Max: 1}, Speed: particles.Range{Min: 0.3, Max: 0.9}, Size: particles.Range{Min: 0.15, Max: 0.35},
			Gravity: wind.Add(mgl32.Vec3{0, 3.5, 0}), Drag: 1, Turbulence: particles.Turbulence{Strength: 7, Scale: 0.7, Speed: 1},
			SizeOverLife: particles.Curve{{Life: 0.2, Value: 1}, {Life: 1, Value: 0.15}},
			ColorOverLife: particles.ColorCurve{
				{Life: 0, Color: mgl32.Vec4{1, 0.3, 0.06, 0}}, {Life: 0.2, Color: mgl32.Vec4{1, 0.2, 0.02, 0.4}}, {Life: 1, Color: mgl32.Vec4{1, 0.06, 0.005, 0.2}},
			},
			Billboard: particles.Billboard{Blend: particles.Additive, Softness: 0.2, Stretch: 0.15},
		},
		{
			Name: "smoke", Rate: 260, Shape: particles.Shape{Kind: particles.Cone, Radius: 0.4, Spread: 0.3}, Offset: mgl32.Vec3{0, 1, 0},
			Lifetime: particles.Range{Min: 4, Max: 7}, Speed: particles.Range{Min: 0.8, Max: 1.4}, Size: particles.Range{Min: 0.6, Max: 1.4},
			Gravity: wind.Add(mgl32.Vec3{0, 0.45, 0}), Drag: 0.7, Turbulence: particles.Turbulence{Strength: 1.3, Scale: 1.8, Speed: 0.3},
			SizeOverLife: particles.Curve{{Life: 0, Value: 0.25}, {Life: 1, Value: 1}},
			ColorOverLife: particles.ColorCurve{
				{Life: 0, Color: mgl32.Vec4{0.05, 0.04, 0.04, 0}}, {Life: 0.15, Color: mgl32.Vec4{0.3, 0.3, 0.3, 0.3}}, {Life: 1, Color: mgl32.Vec4{0.7, 0.7, 0.7, 0}},
			},
			Billboard: particles.Billboard{Lit: true}, Shadows: true,
		},
		{
			Name: "sparks", Rate: 250, Shape: particles.Shape{Kind: particles.Cone, Radius: 0.3, Spread: 0.55}, Offset: mgl32.Vec3{0, 0.2, 0},
			Lifetime: particles.Range{Min: 1, Max: 3}, Speed: particles.Range{Min: 3, Max: 9}, Size: particles.Range{Min: 0.008, Max: 0.02},
			Gravity: wind.Add(mgl32.Vec3{0, -7, 0}), Drag: 0.5, Collision: particles.Collision{Colliders: true, Bounce: 0.4, Friction: 0.3, Radius: 1},
			ColorOverLife: particles.ColorCurve{{Life: 0, Color: mgl32.Vec4{6, 2.5, 0.5, 1}}, {Life: 1, Color: mgl32.Vec4{2, 0.15, 0.02, 0.3}}},
			Billboard:     particles.Billboard{Blend: particles.Additive, Stretch: 0.04},
		},
	}}
}
