package demo

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

const swarmInstances, swarmBirds = 1_000_000, 100_000

// swarm is a gorge of basalt columns, whose walls hide most of them, and two rivers of birds that wind
// through it. Columns, trees and birds all have levels of detail.
func swarm() *script.Scene {
	const egrets = swarmBirds * 3 / 10
	sky := script.Day(mgl32.Vec3{-0.72, 0.42, 0.3}.Normalize(), 20)
	return &script.Scene{
		Things: []*script.Thing{
			{Transform: origin, Model: gorge(swarmInstances - swarmBirds)},
			{Transform: origin, Model: bird(0xff4a24), Flock: flight{count: swarmBirds - egrets, width: 6.5, phase: 0.8}.flock()},
			{Transform: origin, Model: bird(0xfff4e4), Flock: flight{count: egrets, width: 4.5, phase: 0.37}.flock()},
			camera("gorge", 52, kit.Aim(26, 60, 66, -10, 27, -110)),
			camera("river", 60, kit.Aim(riverAt(-40), 3, -40, riverAt(-120), 26, -120)),
			camera("above", 45, kit.Aim(90, 210, 90, -10, 20, -170)),
		},
		Sky: sky,
	}
}
