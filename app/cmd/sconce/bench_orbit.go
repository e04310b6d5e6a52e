package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/stage"
)

const orbitSeconds = 4

// orbitRadius is small enough to keep a camera out of the walls of the room that it stands in.
func orbitRadius(scene asset.Box) float32 {
	const most = 0.5
	if !scene.Finite() {
		return most
	}
	return min(scene.Size().Len()/200, most)
}

// orbited carries a camera round a level circle about its place, while it pans a quarter of its field
// of view to each side.
func orbited(shot stage.Shot, radius float32, seconds float64) *stage.Shot {
	sin, cos := math.Sincos(2 * math.Pi * seconds / orbitSeconds)
	at := &shot.Transform
	at.Position = at.Position.Add(mgl32.Vec3{float32(sin), 0, float32(cos)}.Mul(radius))
	at.Rotation = mgl32.QuatRotate(float32(sin)*shot.Camera.FovY/4, mgl32.Vec3{0, 1, 0}).Mul(at.Rotation)
	return &shot
}
