package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// shadows is a court at dusk with 256 lights, nearly all in pierced lanterns. Every pattern on its
// floor and walls is a shadow. The great lantern turns around its still flame, and others are carried.
func shadows() *script.Scene {
	r, great := newRiad(), kit.NewSet()
	r.hang(great, r.stars, kit.Point(0xffb468, 24, 8.2), mgl32.Vec3{}, 0.55, 9)
	scene := &script.Scene{
		Things: []*script.Thing{
			{Transform: origin, Model: r.house()},
			{Transform: asset.At(0, 3.1, 0), Model: great.Model(), Move: script.Spin(mgl32.Vec3{0, 3, 0})},
			camera("court", 60, kit.Aim(3, 2.7, 7, -0.9, 2.5, -2)),
			camera("above", 60, kit.Aim(0, 8.4, 6.6, 0, 1, -1.4)),
			camera("arcade", 56, kit.Aim(-8.9, 1.5, 4.6, -3.5, 1.9, -3)),
		},
		Sky: &script.Sky{Sky: kit.PaintSky(blueHour)},
	}
	for i, angle := range []float32{0.85, 1.75, 3.75} {
		scene.Things = append(scene.Things, r.bearer(angle, i)...)
	}
	return scene
}

func blueHour(toward mgl32.Vec3) mgl32.Vec3 {
	sky := kit.Mix(mgl32.Vec3{0.022, 0.032, 0.085}, mgl32.Vec3{0.005, 0.012, 0.045}, kit.Smooth(0.1, 0.7, toward.Y()))
	return kit.Mix(mgl32.Vec3{0.02, 0.012, 0.012}, sky, kit.Smooth(-0.1, 0.1, toward.Y()))
}

// bearer returns a robed figure that walks around the court, with a lantern that swings from a staff.
func (r *riad) bearer(angle float32, index int) []*script.Thing {
	figure, cloth := kit.NewSet(), kit.Plain([]uint32{0x8c3c90, 0xd09030, 0xb02c28}[index], 0.85)
	figure.Add(kit.Sheet(48, 12, robe), cloth, origin.Scaled(1, 1, 0.8))
	ball := asset.Sphere(16)
	figure.Add(ball, kit.Plain(0x9a6a48, 0.6), asset.At(0, 1.55, -0.01).Scaled(0.18, 0.22, 0.2))
	figure.Add(ball, kit.Plain(0xe8dcc4, 0.9), asset.At(0, 1.65, 0.01).Turned(0, 0.3).Scaled(0.27, 0.18, 0.28))
	figure.Add(kit.Lathe(12, mgl32.Vec2{0, 0}, mgl32.Vec2{0.11, 0}, mgl32.Vec2{0.06, 0.45}), cloth, asset.At(0.19, 1.08, -0.36).Turned(0, 0.95))
	figure.Add(r.rod, r.iron, asset.At(0.19, 1.36, -0.62).Turned(0, -0.8).Scaled(0.025, 1.3, 0.025))
	lantern := kit.NewSet()
	r.hang(lantern, r.petals, kit.Point(0x60d8ff, 1, 2.2), mgl32.Vec3{0, -0.75, 0}, 0.13, 0.62)

	pivot := &script.Thing{Transform: origin.Turned(angle, 0), Move: script.Spin(mgl32.Vec3{0, 6, 0})}
	walker := &script.Thing{Parent: pivot, Transform: asset.At(4.2, 0, 0), Model: figure.Model(), Move: sway(mgl32.Vec3{0, 2, 1.2}, 1.9, index)}
	return []*script.Thing{pivot, walker, {Parent: walker, Transform: asset.At(0.19, 1.81, -1.08), Model: lantern.Model(), Move: sway(mgl32.Vec3{9, 0, 5}, 1.7, index)}}
}

// robe hangs in folds from the shoulders.
func robe(column, row int) (mgl32.Vec3, mgl32.Vec2) {
	t := float32(row) / 12
	y := 1.48 * t * (2 - t)
	cos, sin := kit.Circle(float32(column) / 48)
	fold, _ := kit.Circle(float32(column) / 6)
	radius := (0.33 - 0.07*y + 0.02*fold*(1-t)) * (1 - 0.75*kit.Smooth(0.6, 1, t))
	return mgl32.Vec3{radius * sin, y, radius * cos}, mgl32.Vec2{}
}

// sway rocks a thing by some degrees each way. Things with different phases are out of step.
func sway(degrees mgl32.Vec3, period float64, phase int) script.Formula {
	return func(seconds float64, now script.State) script.State {
		now.Transform.Rotation = now.Transform.Rotation.Mul(script.Euler(degrees.Mul(float32(math.Sin(2*math.Pi*seconds/period + 2*float64(phase))))))
		return now
	}
}
