package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

// These stand on a plinth of the gallery, whose top is the origin.

func sized(at asset.Transform, scale float32) asset.Transform { return at.Scaled(scale, scale, scale) }

func sunflowers(set kit.Set) {
	set.Add(kit.Lathe(32, vaseOutline()...), kit.Plain(0xd85c20, 0.3), origin.Scaled(0.8, 0.55, 0.8))
	var petals kit.Leaves
	for i := range 26 {
		cos, sin := kit.Circle(float32(i) / 26)
		petals.Add(mgl32.Vec3{0.045 * cos, 0.045 * sin, 0}, mgl32.Vec3{cos, sin, -0.3 * float32(i%2)}.Mul(0.1), mgl32.Vec3{0, 0, -1})
	}
	yellow, green, brown, ball := kit.Plain(0xffc010, 0.7), kit.Plain(0x4c7c24, 0.7), kit.Plain(0x50280c, 0.9), asset.Sphere(16)
	yellow.DoubleSided = true
	for _, head := range []mgl32.Vec3{{-0.3, 0.72, 0.05}, {-0.02, 0.7, 0.18}, {0.28, 0.66, 0.12}, {-0.14, 0.98, 0}, {0.18, 0.95, 0.03}} {
		x, y, z := head.Elem()
		set.Add(kit.Tube(8, 0.01, func(t float32) mgl32.Vec3 { return mgl32.Vec3{x * t * t, 0.3 + (y-0.3)*t, (z - 0.02) * t * t} }), green, origin)
		flower := set.In(kit.Aim(x, y, z, 2*x-0.6, 2*y-0.6, 1))
		flower.Add(&petals.Mesh, yellow, origin)
		flower.Add(ball, brown, origin.Scaled(0.12, 0.12, 0.05))
	}
}

func solids(set kit.Set) {
	plaster := kit.Plain(0xe8e0d4, 0.7)
	set.Box(plaster, asset.At(0.14, 0.17, -0.08).Turned(0.5, 0), 0.34, 0.34, 0.34)
	set.Add(asset.Torus(48, 0.3), plaster, sized(asset.At(0.14, 0.56, -0.08).Turned(-0.3, math.Pi/2), 0.44))
	set.Add(kit.Lathe(40, mgl32.Vec2{0.16, 0}, mgl32.Vec2{0, 0.62}), plaster, asset.At(-0.24, 0, -0.14))
	set.Add(asset.Sphere(40), plaster, sized(asset.At(-0.12, 0.14, 0.23), 0.28))
}

func bonsai(set kit.Set) {
	set.Add(kit.Lathe(32, mgl32.Vec2{0.2, 0}, mgl32.Vec2{0.3, 0.1}, mgl32.Vec2{0.32, 0.13}, mgl32.Vec2{0, 0.13}), kit.Plain(0x485058, 0.4), origin)
	trunk := func(t float32) mgl32.Vec3 { return mgl32.Vec3{0.13 * wave(1.1*t+0.25), 0.1 + 0.75*t, 0} }
	bark, blossom, tuft := kit.Plain(0x30241c, 0.9), kit.Plain(0xe83028, 0.8), kit.Bush()
	blossom.DoubleSided = true
	set.Add(kit.Cactus(0.04, trunk), bark, origin)
	for _, bough := range []mgl32.Vec3{{0.3, -0.3, 0.17}, {0.55, 0.24, 0.2}, {0.75, -0.36, 0.18}, {0.95, 0.02, 0.23}} {
		along, reach, size := bough.Elem()
		path := func(t float32) mgl32.Vec3 { return trunk(along).Add(mgl32.Vec3{reach * t, 0.1 * t * t, 0}) }
		set.Add(kit.Tube(8, 0.015, path), bark, origin)
		set.Add(tuft, blossom, asset.At(path(1).X(), path(1).Y()+0.03, 0).Scaled(size, 0.4*size, size))
	}
}

func bottles(set kit.Set) {
	bottle := kit.Lathe(32, mgl32.Vec2{0.11, 0}, mgl32.Vec2{0.11, 0.42}, mgl32.Vec2{0.09, 0.5}, mgl32.Vec2{0.04, 0.57}, mgl32.Vec2{0.035, 0.78}, mgl32.Vec2{0, 0.78})
	set.Add(bottle, kit.Plain(0x1c6434, 0.15), asset.At(-0.18, 0, -0.1))
	set.Add(kit.Lathe(32, vaseOutline()...), kit.Plain(0xc87038, 0.4), sized(asset.At(0.17, 0, -0.08), 0.65))
	ball := asset.Sphere(24)
	for i, color := range []uint32{0xf08818, 0xc82820, 0xf0c828} {
		set.Add(ball, kit.Plain(color, 0.4), sized(asset.At(0.2*float32(i-1), 0.085, 0.24), 0.17))
	}
}

func chessmen(set kit.Set) {
	pawn := kit.Lathe(32, mgl32.Vec2{0.17, 0}, mgl32.Vec2{0.17, 0.06}, mgl32.Vec2{0.11, 0.13}, mgl32.Vec2{0.065, 0.28}, mgl32.Vec2{0.05, 0.44}, mgl32.Vec2{0.12, 0.47}, mgl32.Vec2{0.04, 0.51})
	ball := asset.Sphere(32)
	for i, color := range []uint32{0xf0e8d8, 0x182c70} {
		piece, lacquer := set.In(sized(asset.At(0.38*float32(i)-0.2, 0, 0.1-0.2*float32(i)), 1+0.25*float32(i))), kit.Plain(color, 0.25)
		piece.Add(pawn, lacquer, origin)
		piece.Add(ball, lacquer, sized(asset.At(0, 0.59, 0), 0.21))
	}
}

func paintPots(set kit.Set) {
	pot, lid, tin := kit.Lathe(32, mgl32.Vec2{0.14, 0}, mgl32.Vec2{0.14, 0.27}, mgl32.Vec2{0.15, 0.28}, mgl32.Vec2{0, 0.28}), asset.Cylinder(32), kit.Plain(0xd0d4d8, 0.3)
	for i, color := range []uint32{0x1860cc, 0xfcc418, 0xe02844} {
		at := set.In(asset.At([]float32{-0.16, 0.16, 0}[i], 0.28*float32(i/2), 0))
		at.Add(pot, tin, origin)
		at.Add(lid, kit.Plain(color, 0.3), asset.At(0, 0.135, 0).Scaled(0.286, 0.19, 0.286))
	}
}
