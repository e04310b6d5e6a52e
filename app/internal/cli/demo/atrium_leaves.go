package demo

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/particles"
)

// fallingLeaves drift from the atrium's tree down the court, and the breeze rolls them on over the floor and the water.
func fallingLeaves() []*script.Thing {
	var leaf kit.Leaves
	leaf.Add(mgl32.Vec3{0, 0, -0.5}, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 1, 0})
	system := newSystem("leaves")
	for _, color := range atriumAutumn {
		name := addMesh(system, &leaf.Mesh, foliage(color))
		system.Emitters = append(system.Emitters, particles.Emitter{
			Rate: 8, Shape: particles.Shape{Kind: particles.Box, Size: mgl32.Vec3{4, 1.6, 3.4}},
			Lifetime: between(7, 10), Size: between(0.13, 0.19), Angle: anyAngle, Spin: between(-3.5, 3.5),
			Gravity: mgl32.Vec3{0, -0.85, 1.25}, Drag: 1.4, Turbulence: particles.Turbulence{Strength: 1.3, Scale: 1.6, Speed: 0.3},
			Collision:    particles.Collision{Colliders: true, Friction: 0.02, Radius: 0.35},
			SizeOverLife: curve(0, 0, 0.04, 1, 0.93, 1, 1, 0), Mesh: name, Shadows: true,
		})
	}
	return []*script.Thing{
		{Transform: asset.At(0, 3.7, 0.3).In(atriumTree), Particles: script.Particles{System: system, Start: -10}},
		{Transform: origin, Collider: &script.Collider{Shape: script.Plane}},
		{Transform: asset.At(0, 0, 1.5), Collider: &script.Collider{Shape: script.Box, Size: mgl32.Vec3{2.76, 0.32, 7.96}}},
	}
}
