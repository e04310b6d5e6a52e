package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
)

const (
	rotundaSides  = 10
	rotundaRadius = 6.6 // to the middle of a wall
	rotundaWall   = 4.3
	rotundaHeight = 5.2
)

// rotunda builds the gallery. A bay's origin is at the foot of its wall, which faces +Z.
type rotunda struct {
	kit.Set
	plaster, stone, gilt *asset.Material
	column               *asset.Mesh
}

func newRotunda() *rotunda {
	r := &rotunda{kit.NewSet(), kit.Plain(0x64a0ac, 0.8), kit.Plain(0xe4dccc, 0.5), kit.Metal(0xe8bc64, 0.42), kit.Column(4.1, 0.17)}
	r.Box(kit.Marble(0x9c5c3c, 0xd8c8ac, 0.7, 0.35), asset.At(0, -0.2, 0).Turned(math.Pi/4, 0), 15, 0.4, 15)
	r.Add(kit.Lathe(60, mgl32.Vec2{2.5, rotundaHeight + 1.6}, mgl32.Vec2{2.5, rotundaHeight + 1.2}, mgl32.Vec2{5, rotundaHeight + 0.7}, mgl32.Vec2{7.4, rotundaHeight - 0.4}), r.stone, origin)
	return r
}

func (r *rotunda) bay(at asset.Transform, wall *asset.Material) {
	set := r.In(at)
	set.Box(wall, asset.At(0, rotundaHeight/2, -0.2), rotundaWall+0.3, rotundaHeight, 0.4)
	set.Box(r.stone, asset.At(0, 0.11, 0), rotundaWall, 0.22, 0.08)
	set.Box(r.stone, asset.At(0, 4.45, 0.1), rotundaWall, 0.3, 0.6)
	set.Box(r.stone, asset.At(0, 4.85, 0.15), rotundaWall, 0.5, 0.8)
	corner := set.In(asset.At(rotundaWall/2, 0, 0).Turned(-math.Pi/rotundaSides, 0))
	corner.Box(r.stone, asset.At(0, 0.11, 0.22), 0.56, 0.22, 0.56)
	corner.Add(r.column, r.stone, asset.At(0, 0.22, 0.24))
	set.Light(kit.Spot(0xfff4e8, 110, 11, 40), kit.Aim(-2, 4.6, 3.8, 0.15, 1.7, 0.4))
}

func (r *rotunda) hang(at asset.Transform, canvas painting) {
	const width, height = 2.2, 1.65
	set, paint := r.In(at).In(asset.At(0, 2.35, 0)), kit.Plain(0xffffff, 0.8)
	paint.Specular = 0.2
	paint.BaseColorMap.Image = kit.Picture(480, 360, func(u, v float32) mgl32.Vec3 { return canvas(mgl32.Vec2{2*u - 1, 0.75 - 1.5*v}) })
	set.Add(asset.Quad(), paint, asset.At(0, 0, 0.04).Scaled(width, height, 1))
	for _, moulding := range []mgl32.Vec3{{0.04, 0.1, 0.13}, {0.11, 0.06, 0.22}} {
		out, wide, deep := moulding.Elem()
		for _, side := range []float32{-1, 1} {
			set.Box(r.gilt, asset.At(0, side*(height/2+out), 0), width+2*out+wide, wide, deep)
			set.Box(r.gilt, asset.At(side*(width/2+out), 0, 0), wide, height+2*out, deep-0.002)
		}
	}
}

// plinth returns the top of one, in front of a painting and to its right.
func (r *rotunda) plinth(at asset.Transform) kit.Set {
	set := r.In(at).In(asset.At(0.85, 0, 1.25).Turned(0.35, 0))
	set.Box(r.stone, asset.At(0, 0.05, 0), 0.74, 0.1, 0.74)
	set.Box(r.stone, asset.At(0, 0.4, 0), 0.6, 0.7, 0.6)
	set.Box(r.stone, asset.At(0, 0.77, 0), 0.8, 0.08, 0.8)
	return set.In(asset.At(0, 0.81, 0))
}
