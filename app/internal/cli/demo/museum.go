package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

const museumHeight = 7

// museum is a square hall with red walls and tall windows, lit for the night. A display hangs on its left wall.
func museum(set kit.Set, exhibit asset.Transform, display *asset.Material) {
	const bay, bays, window, sill, spring = 3.6, 5, 1.9, 1.1, 3.9
	const side, pier = bay * bays, bay - window
	red, stone, iron, brass := kit.Stone(0x8c2420, 0.7), kit.Stone(0xd2c7b2, 0.45), kit.Plain(0x121214, 0.5), kit.Metal(0xe0b868, 0.3)
	jade := kit.Plain(0x3f9c94, 0.15)
	column, arch, ball := kit.Column(5, 0.24), kit.Arch(window, museumHeight-spring, 0.4), asset.Sphere(16)
	vase := kit.Lathe(32, vaseOutline()...)
	hall := set.In(asset.At(1, 0, -5))
	hall.Box(kit.Marble(0x22262b, 0xbdb5a6, 0.9, 0.2), asset.At(0, -0.2, 0), side+1, 0.4, side+1)
	hall.Box(stone, asset.At(0, museumHeight+0.2, 0), side+1, 0.4, side+1)
	for quarter := range 4 {
		wall := hall.In(origin.Turned(float32(quarter)*math.Pi/2, 0)).In(asset.At(0, 0, -side/2))
		wall.Box(stone, asset.At(0, sill/2, 0), side, sill, 0.55)
		wall.Box(stone, asset.At(0, 5.5, 0.3), side, 0.5, 1.3)
		for i := range bays + 1 {
			at := wall.In(asset.At(bay*float32(i)-side/2, 0, 0))
			at.Box(red, asset.At(0, (museumHeight+sill)/2, 0), pier+0.06, museumHeight-sill, 0.46)
			at.Box(stone, asset.At(0, 0.125, 0.6), 0.8, 0.25, 0.8)
			at.Add(column, stone, asset.At(0, 0.25, 0.6))
			if i == bays {
				continue
			}
			at = at.In(asset.At(bay/2, 0, 0))
			at.Add(arch, red, asset.At(0, spring, 0))
			for _, x := range []float32{-window / 6, window / 6} {
				at.Box(iron, asset.At(x, 3, -0.1), 0.04, 4, 0.04)
			}
			for y := float32(spring); y > sill+0.1; y -= 0.7 {
				at.Box(iron, asset.At(0, y, -0.1), window, 0.04, 0.04)
			}
			at.Box(stone, asset.At(0, 0.45, 1), 0.5, 0.9, 0.5)
			at.Add(vase, jade, asset.At(0, 0.9, 1))
			at.Light(kit.Spot(0xffd8b0, 26, 7, 24), kit.Aim(0, 5, 2.6, 0, 1.2, 1))
			at.Light(kit.Spot(0xffb878, 12, 7, 60), kit.Aim(-bay/2, 0.3, 2.1, -bay/2, 3.6, 0))
		}
		if quarter == 1 {
			wall.Box(iron, asset.At(0, 3.2, 1.5), 5, 2.9, 0.12)
			wall.Add(asset.Quad(), display, asset.At(0, 3.2, 1.57).Scaled(4.8, 2.7, 1))
		}
	}

	centre := set.In(exhibit)
	centre.Add(kit.Lathe(64, mgl32.Vec2{1.3, 0}, mgl32.Vec2{1.3, 0.14}, mgl32.Vec2{0.95, 0.14}, mgl32.Vec2{0.95, 0.28}, mgl32.Vec2{0, 0.28}), stone, origin)
	centre.Add(kit.Lathe(32, mgl32.Vec2{0.5, 0.28}, mgl32.Vec2{0.46, 0.36}, mgl32.Vec2{0.2, 0.5}, mgl32.Vec2{0.1, 0.75}, mgl32.Vec2{0.16, 0.9}, mgl32.Vec2{0.05, 1.1}), brass, origin)
	const posts, ring = 10, 1.9
	post, velvet := kit.Lathe(16, mgl32.Vec2{0.15, 0}, mgl32.Vec2{0.13, 0.03}, mgl32.Vec2{0.025, 0.06}, mgl32.Vec2{0.02, 0.85}), kit.Plain(0xa01020, 0.8)
	rope := kit.Tube(16, 0.02, func(t float32) mgl32.Vec3 {
		cos, sin := kit.Circle(1.0 / posts)
		return kit.Mix(mgl32.Vec3{0, 0.8, ring}, mgl32.Vec3{ring * sin, 0.8, ring * cos}, t).Sub(mgl32.Vec3{0, t * (1 - t), 0})
	})
	for i := range posts {
		at := centre.In(origin.Turned(2*math.Pi*float32(i)/posts, 0))
		at.Add(post, brass, asset.At(0, 0, ring))
		at.Add(ball, brass, asset.At(0, 0.88, ring).Scaled(0.08, 0.08, 0.08))
		at.Add(rope, velvet, origin)
	}
	centre.Light(kit.Spot(0xffe6c4, 110, 12, 36), kit.Aim(-2.5, 6, 5, 0.3, 1.2, 0.6))
	centre.Light(kit.Spot(0x9cc8ff, 70, 11, 26), kit.Aim(3.5, 6.5, 0.5, 0, 1.3, 0))
}

func vaseOutline() (outline []mgl32.Vec2) {
	for i := range 25 {
		t := float32(i) / 24
		_, belly := kit.Circle(min(t*t*0.75+t*0.1, 0.5))
		outline = append(outline, mgl32.Vec2{0.08 + 0.17*belly*kit.Smooth(0.95, 0.5, t) + 0.07*kit.Smooth(0.85, 1.05, t) + 0.05*kit.Smooth(0.1, 0, t), 0.9 * t})
	}
	return outline
}

// armillary returns brass rings, each of which turns in the one outside it, around a lamp.
func armillary(at asset.Transform) (things []*script.Thing) {
	brass := kit.Metal(0xf0c470, 0.42)
	at.Position[1] += 2.3
	var parent *script.Thing
	for i, spin := range []mgl32.Vec3{{0, 12, 0}, {19, 0, 0}, {0, 0, 27}, {37, 0, 0}} {
		set, r := kit.NewSet(), 1.2-0.19*float32(i)
		set.Add(kit.Lathe(96, mgl32.Vec2{r, -0.06}, mgl32.Vec2{r, 0.06}, mgl32.Vec2{r - 0.05, 0.06}, mgl32.Vec2{r - 0.05, -0.06}, mgl32.Vec2{r, -0.06}), brass, origin)
		for _, side := range []float32{-1, 1} { // the pivots of the next ring
			set.In(origin.Turned(float32(i%2)*math.Pi/2, 0)).Box(brass, asset.At(side*(r-0.12), 0, 0), 0.18, 0.04, 0.04)
		}
		at.Rotation = mgl32.QuatRotate(0.9, spin.Normalize())
		if parent == nil {
			at = at.Turned(0.4, math.Pi/2)
		}
		parent = &script.Thing{Parent: parent, Transform: at, Model: set.Model(), Move: script.Spin(spin)}
		things, at = append(things, parent), origin
	}
	sun := kit.Point(0xffb866, 9, 9)
	globe := asset.NewModel(asset.Sphere(32), kit.Glow(sun.Color, 8))
	return append(things, &script.Thing{Transform: things[0].Transform.Scaled(0.42, 0.42, 0.42), Model: globe, Light: &sun})
}

// patrol returns a robot that circles a place, and then what carries it.
func patrol(around asset.Transform) []*script.Thing {
	set, shell, dark := kit.NewSet(), kit.Plain(0xe8eaee, 0.25), kit.Plain(0x101216, 0.2)
	cyan := kit.Glow(asset.SRGB(0x40d8ff), 6)
	set.Add(kit.Lathe(32, mgl32.Vec2{0.28, 0}, mgl32.Vec2{0.31, 0.12}), dark, origin)
	set.Add(kit.Lathe(32, mgl32.Vec2{0.3, 0.12}, mgl32.Vec2{0.35, 0.16}, mgl32.Vec2{0.35, 0.3}, mgl32.Vec2{0.3, 0.6}, mgl32.Vec2{0.22, 0.84}, mgl32.Vec2{0, 0.86}), shell, origin)
	set.Add(asset.Torus(32, 0.05), cyan, asset.At(0, 0.87, 0).Scaled(0.4, 0.4, 0.4))
	ball := asset.Sphere(32)
	set.Add(ball, shell, asset.At(0, 1.05, 0).Scaled(0.46, 0.38, 0.46))
	set.Add(ball, dark, asset.At(0, 1.06, -0.085).Scaled(0.38, 0.22, 0.34))
	for _, side := range []float32{-1, 1} {
		set.Add(ball, cyan, asset.At(side*0.07, 1.07, -0.235).Scaled(0.05, 0.07, 0.03))
	}
	set.Light(kit.Spot(0x8adfff, 14, 8, 32), asset.At(0, 0.75, -0.32).Turned(0, -0.4))
	pivot := &script.Thing{Transform: around.Turned(-1.47, 0), Move: script.Spin(mgl32.Vec3{0, -14, 0})}
	return []*script.Thing{{Parent: pivot, Transform: asset.At(2.7, 0, 0).Turned(math.Pi, 0), Model: set.Model()}, pivot}
}
