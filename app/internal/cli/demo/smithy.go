package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/sh"
)

// smithy is a yard at nightfall. Ore tumbles from a chute, and a fire throws its shadows on the
// walls. The fire's smoke rises into the moonlight, and a grindstone showers the floor with sparks.
func smithy() *script.Scene {
	y := yard{Set: kit.NewSet(), iron: kit.Metal(0x4a4644, 0.55), wood: kit.Wood(0x4a301c, 0x7a5634), stone: kit.Stone(0x9c948a, 0.85)}
	puffs := kit.Puffs(puffSide)
	y.buildWalls()
	y.buildBrazier(asset.At(0.3, 0, 0.5), bonfire(puffs))
	y.buildChute(asset.At(-1.9, 3.15, -1), rubble(puffs))
	y.buildGrindstone(asset.At(2.75, 0, 0.7).Turned(0.42, 0), grindings())
	moon := asset.Light{Kind: asset.Directional, Color: asset.SRGB(0x8cc4ff), Intensity: 0.5}
	y.Light(moon, kit.Aim(5, 7, 3.5, 0, 0, 0))
	open := sh.Box{Centre: mgl32.Vec3{1.5, 2.1, 2.3}, Size: mgl32.Vec3{11, 4, 9.4}}
	scene := &script.Scene{
		Things: append(y.things,
			&script.Thing{Transform: origin, Model: y.Model(), Collider: &script.Collider{Shape: script.Plane}},
			camera("yard", 46, kit.Aim(-0.2, 1.5, 6, 0, 1.62, -1)),
			camera("fire", 42, kit.Aim(1.5, 1.5, 3.7, 0.2, 1.65, 0.5)),
			camera("debris", 50, kit.Aim(-2.6, 1.3, 3, -2.1, 1.6, -1.5)),
			camera("sparks", 42, kit.Aim(0.6, 0.8, 4.9, 1.5, 0.7, 1)),
		),
		Sky: &script.Sky{Sky: kit.PaintSky(blueHour)},
		Probes: sh.Layout{
			Grids:       []sh.Grid{{Box: open, Counts: [3]int{9, 4, 8}}},
			Reflections: []sh.ReflectionProbe{{Box: open, Position: mgl32.Vec3{1, 1.5, 2}, Fade: 0.5}},
		},
	}
	// A meter would pump with the flames.
	scene.Views = []script.View{{View: engine.View{Exposure: new(float32(0.6))}, From: scene.Cameras()[0]}}
	return scene
}

// yard gathers the smithy: its still model, and the things beside that.
type yard struct {
	kit.Set
	iron, wood, stone *asset.Material
	things            []*script.Thing
}

// solid places a box that particles bounce off.
func (y *yard) solid(material *asset.Material, at asset.Transform, width, height, depth float32) {
	y.Box(material, at, width, height, depth)
	y.things = append(y.things, &script.Thing{Transform: at, Collider: &script.Collider{Shape: script.Box, Size: mgl32.Vec3{width, height, depth}}})
}

// emit places an effect that has been running for longer than its particles live.
func (y *yard) emit(system *script.ParticleSystem, at asset.Transform) {
	y.things = append(y.things, &script.Thing{Transform: at, Particles: script.Particles{System: system, Start: -6}})
}

func (y *yard) buildWalls() {
	const back, left, height, bay = -2.6, -4.2, 4, 2.8
	plaster, brick := kit.Stone(0xc8bca8, 0.9), kit.Brick(0x7c4634, 0xa86c4c)
	y.Box(kit.Marble(0x5c5a58, 0x6c6864, 0.7, 0.4), asset.At(1, -0.1, 2), 14, 0.2, 14)
	y.solid(plaster, asset.At(1, height/2, back-0.2), 12, height, 0.4)
	y.solid(plaster, asset.At(left-0.2, height/2, 1), 0.4, height, 8)
	y.solid(brick, asset.At(1, 0.4, back), 12, 0.8, 0.16)
	y.solid(brick, asset.At(left, 0.4, 1), 0.16, 0.8, 8)
	y.Box(y.stone, asset.At(1, height+0.08, back-0.1), 12, 0.16, 0.9)
	y.Box(y.stone, asset.At(left-0.1, height+0.081, 1), 0.9, 0.16, 8)
	for i := range 3 {
		pier := asset.At(0.9+bay*float32(i), 0, back+0.1)
		y.In(pier).Box(brick, asset.At(0, height/2, 0), 0.5, height, 0.3)
		y.In(pier).Add(kit.Arch(bay-0.5, 1.6, 0.3), brick, asset.At(bay/2, height-1.6, 0))
	}
}

func (y *yard) buildBrazier(at asset.Transform, fire *script.ParticleSystem) {
	const rim = 0.8
	set := y.In(at)
	set.Add(kit.Lathe(32, outline(0.75, 0, 0.75, 0.1, 0.7, 0.12, 0, 0.12)...), y.stone, origin)
	set.Add(kit.Lathe(32, outline(0.34, 0.12, 0.3, 0.17, 0.12, 0.24, 0.09, 0.42, 0.16, 0.5, 0.4, 0.6, 0.54, 0.75, 0.6, 0.78, 0.6, rim, 0.52, rim, 0.46, 0.72, 0, 0.72)...), y.iron, origin)
	coal, lump := []*asset.Material{kit.Plain(0x1c1a1a, 0.9), kit.Glow(mgl32.Vec3{1, 0.2, 0.01}, 0.5)}, kit.Chip(0)
	for i := range 70 {
		cos, sin := kit.Circle(0.382 * float32(i))
		out := 0.46 * float32(math.Sqrt(float64(i)/70))
		place := asset.At(out*cos, rim+0.09-0.22*out, out*sin).Turned(9*kit.Random(i, 0), kit.Random(i, 1))
		set.Add(lump, coal[int(1.9*kit.Random(i, 2))], place.Scaled(0.16, 0.16, 0.16))
	}
	y.things = append(y.things, &script.Thing{Transform: at, Collider: &script.Collider{Shape: script.Box, Size: mgl32.Vec3{1.25, 0.24, 1.25}}})
	y.emit(fire, asset.At(0, rim+0.05, 0).In(at))
	// The light stands still while it flickers, so its shadows are cached but for the particles'.
	y.things = append(y.things, &script.Thing{
		Transform: asset.At(0, rim+0.6, 0).In(at), Light: new(kit.Point(0xffb868, 17, 12)),
		Move: script.Formula(func(seconds float64, now script.State) script.State {
			now.Light.Intensity *= 0.75 + 0.5*kit.Noise(float32(math.Mod(seconds/20, 1)), 0, 60, 1)
			return now
		}),
	})
}

// buildChute puts a trough's lip at a place, over a ramp of stone.
func (y *yard) buildChute(lip asset.Transform, ore *script.ParticleSystem) {
	const slope = 0.4
	tilted := func(at asset.Transform, radians float32) asset.Transform {
		at.Rotation = mgl32.QuatRotate(-radians, mgl32.Vec3{0, 0, 1})
		return at.In(lip)
	}
	trough := y.In(tilted(origin, slope))
	trough.Box(y.wood, asset.At(-1.3, -0.1, 0), 2.7, 0.05, 0.62)
	for _, side := range []float32{-0.31, 0.31} {
		trough.Box(y.wood, asset.At(-1.3, 0.01, side), 2.7, 0.28, 0.05)
		trough.Box(y.iron, asset.At(-0.2, 0.01, side), 0.07, 0.3, 0.07)
	}
	y.In(tilted(asset.At(-1.6, -0.15, 0), -0.55)).Box(y.wood, origin, 1.9, 0.1, 0.1)
	y.emit(ore, tilted(asset.At(-0.05, 0.05, 0), math.Pi/2+slope))
	y.solid(y.stone, asset.At(lip.Position.X()+0.65, 0.1, lip.Position.Z()).Turned(-0.75, 0.36), 1.3, 0.8, 1.6)
}

func (y *yard) buildGrindstone(at asset.Transform, shower *script.ParticleSystem) {
	const axle, radius = 0.72, 0.42
	set, rod := y.In(at), asset.Cylinder(12)
	for _, side := range []float32{-0.17, 0.17} {
		set.Box(y.wood, asset.At(0, axle-0.07, side), 1.3, 0.1, 0.08)
		set.Box(y.wood, asset.At(-0.52, axle/2-0.06, side), 0.09, axle-0.12, 0.09)
		set.Box(y.wood, asset.At(0.52, axle/2-0.06, side), 0.09, axle-0.12, 0.09)
	}
	set.Box(y.wood, asset.At(0.58, axle+0.13, 0), 0.09, 0.34, 0.42)
	blade := asset.At(0.47, axle+0.355, 0)
	blade.Rotation = mgl32.QuatRotate(-0.22, mgl32.Vec3{0, 0, 1})
	set.Box(kit.Metal(0xc0c4c8, 0.3), blade, 0.8, 0.015, 0.07)

	wheel, level := kit.NewSet(), origin.Turned(0, math.Pi/2)
	wheel.Add(kit.Lathe(40, outline(0, -0.07, radius-0.02, -0.07, radius, -0.05, radius, 0.05, radius-0.02, 0.07, 0, 0.07)...), y.stone, level)
	wheel.Add(rod, y.iron, level.Scaled(0.05, 0.56, 0.05))
	wheel.Box(y.iron, origin, 0.16, 0.16, 0.17)
	wheel.Box(y.iron, asset.At(0, 0.1, 0.28), 0.04, 0.26, 0.02)
	wheel.Add(rod, y.wood, asset.At(0, 0.2, 0.36).Turned(0, math.Pi/2).Scaled(0.04, 0.16, 0.04))
	frame := &script.Thing{Transform: asset.At(0, axle, 0).In(at)}
	contact := asset.At(0.1, radius+0.01, 0)
	contact.Rotation = mgl32.QuatRotate(1.15, mgl32.Vec3{0, 0, 1})
	y.emit(shower, contact.In(frame.Transform))
	y.things = append(y.things, frame, &script.Thing{Parent: frame, Transform: origin, Model: wheel.Model(), Move: script.Spin(mgl32.Vec3{0, 0, 500})})
	glow := kit.Point(0xffc080, 0.5, 3)
	glow.NoShadow = true
	set.Light(glow, asset.At(-0.3, axle+radius+0.2, 0.25))
}
