package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// desert is the canyon's floor, walls and horizon.
func desert(stone *asset.Material) *asset.Model {
	set := kit.NewSet()
	set.Add(dunes(), kit.Sand(0xe8b482), origin)
	cliff, boulder := kit.Rock(3, mgl32.Vec3{16, 15, 10}, 4, 80), kit.Rock(4, mgl32.Vec3{2, 1.1, 1.6}, 1, 16)
	for _, c := range [][5]float32{{17, -11, 1.3, 1, 1}, {21, -30, 4.1, 1.2, 1.1}, {16.5, 5, 4.6, 0.9, 0.8}, {-27, -17, 1.9, 1, 0.62}, {-24, -52, 0.4, 1.1, 0.9}, {4, 27, 0, 1.6, 1.2}, {-15, 22, 2.5, 1.2, 1}} {
		x, z, yaw, width, height := c[0], c[1], c[2], c[3], c[4]
		set.Add(cliff, stone, asset.At(x, -0.5, z).Turned(yaw, 0).Scaled(width, height, width))
	}
	for i := range 90 {
		cos, sin := kit.Circle(kit.Random(i, 1))
		far, luck := 6.5+9*kit.Random(i, 2), kit.Random(i, 3)
		size := 0.06 + 0.75*luck*luck*luck*luck*luck
		set.Add(boulder, stone, asset.At(far*cos, -0.15*size, far*sin+2).Turned(7*kit.Random(i, 4), 0.2).Scaled(size, size, size))
	}
	mesa, rust := kit.Rock(5, mgl32.Vec3{60, 30, 40}, 2, 32), kit.Plain(0xa86848, 1)
	for _, m := range [][3]float32{{-95, -170, 0.8}, {-180, -260, 1.5}, {-22, -210, 0.5}, {40, -300, 1.3}, {-240, -170, 1}} {
		set.Add(mesa, rust, asset.At(m[0], -1, m[1]).Turned(m[0], 0).Scaled(m[2], m[2], m[2]))
	}
	saguaro(set.In(asset.At(-7.4, 0, -0.5).Turned(0.3, 0)))
	saguaro(set.In(asset.At(6.9, 0, -9).Turned(2.9, 0).Scaled(0.8, 0.8, 0.8)))
	return set.Model()
}

// dunes is level near the origin, where its vertices are closest.
func dunes() *asset.Mesh {
	const steps, reach = 64, 400
	along := func(i int) float32 { t := 2*float32(i)/steps - 1; return reach * t * (0.04 + 0.96*t*t*t*t) }
	return kit.Sheet(steps, steps, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		x, z := along(column), -along(row)
		return mgl32.Vec3{x, 1.6 * kit.Smooth(9, 22, mgl32.Vec2{x, z}.Len()) * (kit.Noise(x/90, z/90, 6, 6) - 0.3), z}, mgl32.Vec2{x, z}
	})
}

func saguaro(set kit.Set) {
	green := kit.Plain(0x7c9460, 0.6)
	set.Add(kit.Cactus(0.22, func(t float32) mgl32.Vec3 { return mgl32.Vec3{0, 3.8 * t, 0} }), green, origin)
	arm := kit.Cactus(0.15, func(t float32) mgl32.Vec3 { return mgl32.Vec3{0.7 * (1 - (1-t)*(1-t)*(1-t)), 1.4 * t * t, 0} })
	set.Add(arm, green, asset.At(0, 1.3, 0))
	set.Add(arm, green, asset.At(0, 1.9, 0).Turned(math.Pi, 0).Scaled(0.9, 0.9, 0.9))
}

// amphora stands on the origin, and is 1 m high.
func amphora() *asset.Model {
	set, material, trim := kit.NewSet(), kit.Plain(0x2c5cb8, 0.2), kit.Plain(0xf4e4c0, 0.3)
	var outline []mgl32.Vec2
	for _, p := range vaseOutline() {
		outline = append(outline, mgl32.Vec2{1.1 * p.X(), p.Y() / 0.9})
	}
	set.Add(kit.Lathe(40, append(outline, mgl32.Vec2{0.1, 1}, mgl32.Vec2{0, 0.8})...), material, origin)
	for _, row := range []int{9, 14, 15, 23} {
		r, y := outline[row].Elem()
		set.Add(asset.Torus(40, 0.012/r), trim, sized(asset.At(0, y, 0), 2*r+0.015))
	}
	handle := kit.Tube(20, 0.022, func(t float32) mgl32.Vec3 {
		cos, sin := kit.Circle(0.62*t - 0.22)
		return mgl32.Vec3{0.17 + 0.14*cos, 0.75 + 0.15*sin, 0}
	})
	set.Add(handle, material, origin)
	set.Add(handle, material, origin.Turned(math.Pi, 0))
	return set.Model()
}
