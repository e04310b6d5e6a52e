package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// desk has a guard's side that faces +Z, and four screens in reading order.
func desk(set kit.Set, screens [4]*asset.Material) {
	const top, width, height = 0.78, 0.62, 0.62 * 9 / 16
	wood, plastic, steel, brass := kit.Wood(0x3a1f12, 0x8a5a32), kit.Plain(0x15161a, 0.4), kit.Metal(0x8a8d92, 0.35), kit.Metal(0xe0b868, 0.28)
	set.Box(wood, asset.At(0, top-0.025, 0.2), 2.3, 0.05, 1)
	quad, rod, dot := asset.Quad(), asset.Cylinder(16), asset.Sphere(8)
	standby := kit.Glow(asset.SRGB(0x40ff90), 4)
	for column, side := range []float32{-1, 1} {
		set.Box(wood, asset.At(side*0.9, top/2-0.025, 0.2), 0.42, top-0.05, 0.9)
		stand := set.In(asset.At(side*(width/2+0.02), top, 0).Turned(-side*0.14, 0))
		stand.Add(rod, steel, asset.At(0, 0.35, -0.06).Scaled(0.035, 0.7, 0.035))
		stand.Box(steel, asset.At(0, 0.008, -0.03), 0.26, 0.016, 0.18)
		for row, y := range []float32{0.72, 0.325} {
			monitor := stand.In(asset.At(0, y, 0))
			monitor.Box(plastic, asset.At(0, -0.004, -0.02), width+0.024, height+0.032, 0.036)
			monitor.Add(quad, screens[2*row+column], origin.Scaled(width, height, 1))
			monitor.Add(dot, standby, asset.At(width/2-0.015, -height/2-0.01, -0.002).Scaled(0.006, 0.006, 0.006))
		}
		stand.Light(kit.Spot(0x9cc4ff, 0.3, 2.5, 88), asset.At(0, 0.4, 0.03).Turned(math.Pi, -0.3))
	}

	keyboard, key := set.In(asset.At(0.05, top+0.012, 0.33).Turned(-0.05, 0.06)), kit.Plain(0x33363d, 0.45)
	keyboard.Box(plastic, origin, 0.46, 0.016, 0.16)
	for i := range 75 {
		keyboard.Box(key, asset.At(0.029*float32(i%15-7), 0.012, 0.029*float32(i/15-2)), 0.024, 0.01, 0.024)
	}

	mug, china := set.In(asset.At(0.62, top, 0.3)), kit.Plain(0xe9e2d4, 0.15)
	mug.Add(kit.Lathe(32, mgl32.Vec2{0.036, 0}, mgl32.Vec2{0.042, 0.01}, mgl32.Vec2{0.043, 0.1}, mgl32.Vec2{0.038, 0.1}, mgl32.Vec2{0.037, 0.02}, mgl32.Vec2{0, 0.02}), china, origin)
	mug.Add(asset.Torus(24, 0.2), china, asset.At(0.048, 0.053, 0).Turned(0, math.Pi/2).Scaled(0.065, 0.065, 0.065))

	set.Light(kit.Spot(0xffdcb4, 5, 5, 40), kit.Aim(1.1, 3, 1.2, 0.3, top, 0.2))
	lamp := set.In(asset.At(0.84, top, 0.04))
	lamp.Add(kit.Lathe(32, mgl32.Vec2{0.075, 0}, mgl32.Vec2{0.075, 0.012}, mgl32.Vec2{0.03, 0.025}, mgl32.Vec2{0.009, 0.05}, mgl32.Vec2{0.007, 0.3}), brass, origin)
	shade := kit.Plain(0x0c5a34, 0.12)
	shade.Emissive, shade.DoubleSided = asset.SRGB(0x20c060).Mul(0.04), true
	lamp.Add(kit.Lathe(32, mgl32.Vec2{0.115, 0.24}, mgl32.Vec2{0.105, 0.275}, mgl32.Vec2{0.08, 0.305}, mgl32.Vec2{0.04, 0.325}, mgl32.Vec2{0, 0.33}), shade, origin)
	lamp.Light(kit.Spot(0xffcf94, 0.3, 2, 80), kit.Aim(-0.03, 0.25, 0.04, -0.12, 0, 0.14))
}
