package tracetest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace"
)

// Hall returns a sunlit floor 40 m square, with 100 stretched balls of 2,500 triangles that share nothing.
func Hall() *trace.Scene {
	scene, random := floor(20), Seeded(1)
	for range 100 {
		at := random.Point(18)
		Put(scene, Ball(25), trace.Material{Color: random.Color().Vec4(1)}, mgl32.Translate3D(at[0], at[1], 3).Mul4(mgl32.Scale3D(1, 1, 4)))
	}
	return scene
}

// Field returns a sunlit floor with side times side instances of one ball of 64 triangles, 3 m apart.
func Field(side int) *trace.Scene {
	reach := 1.5 * float32(side)
	scene, random := floor(reach), Seeded(1)
	ball := trace.Instance{Mesh: Must(scene.AddMesh(Ball(4))), Material: Must(scene.AddMaterial(trace.Material{Color: mgl32.Vec4{1, 1, 1, 1}}))}
	for i := range side * side {
		ball.Transform = mgl32.Translate3D(3*float32(i%side)-reach, 3*float32(i/side)-reach, 1+4*random.Float32())
		Must(scene.Add(ball))
	}
	return scene
}

func floor(reach float32) *trace.Scene {
	scene := trace.NewScene()
	Put(scene, Square(), trace.Material{Color: mgl32.Vec4{1, 1, 1, 1}}, mgl32.Scale3D(reach, reach, 1))
	check(scene.SetSun(0, trace.Sun{Direction: mgl32.Vec3{1, 2, -3}, Illuminance: mgl32.Vec3{1, 1, 1}}))
	return scene
}
