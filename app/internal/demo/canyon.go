package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/demo/kit"
	"github.com/sconce3d/sconce/app/internal/script"
	"github.com/sconce3d/sconce/decalfx"
)

// canyon has two rocks, one behind the other, and a turning hole in the shape of a sun that goes
// through both. Its projector lies along the light, so the same shape falls on the sand. A jar is
// outlined, also where a boulder hides it.
func canyon() *script.Scene {
	const holeLayer, jarLayer = 1, 2
	towardSun := mgl32.Vec3{-0.22, 0.5, -1}.Normalize()

	hole := listen("cutout", holeLayer, defaults.With("rim", 0.45).With("inside", 1.1, 0.26, 0.04))
	hole.Image, hole.Volume = decalfx.NewImage(kit.Picture(512, 512, sunSign)), true
	stone := kit.Sandstone()
	pierced := affected(stone, hole)
	pierced.DoubleSided = true
	fin := func(seed int, at asset.Transform, size mgl32.Vec3) *script.Thing {
		return &script.Thing{Transform: at, Layers: 1 | 1<<holeLayer, Model: asset.NewModel(kit.Rock(seed, size, 3, 128), pierced)}
	}
	sign := asset.At(-0.5, 4, -3.6)

	outline := listen("outline", jarLayer, defaults)
	outline.ShowThrough = true
	return &script.Scene{
		Things: []*script.Thing{
			{Transform: origin, Model: desert(stone)},
			fin(1, asset.At(-3.3, -0.2, -2.7), mgl32.Vec3{6.2, 7.4, 1.1}),
			fin(2, asset.At(1.6, -0.2, -4.3), mgl32.Vec3{6.6, 9.4, 1.1}),
			{
				Transform: sign.LookingAt(sign.Position.Add(towardSun)).Scaled(2.6, 2.6, 3.5), Move: script.Spin(towardSun.Mul(6)),
				Projector: &decalfx.Projector{Layers: 1 << holeLayer, Source: decalfx.Source{UVs: true}},
			},
			{Transform: asset.At(5.2, 0, 1.6).Scaled(1.9, 1.9, 1.9), Layers: 1 | 1<<jarLayer, Model: amphora(kit.Metal(0xf0c060, 0.3))},
			{Transform: asset.At(5.2, 0.9, 1.6).Scaled(1.5, 1.5, 1.5), Projector: &decalfx.Projector{Layers: 1 << jarLayer}},
			{Transform: asset.At(5.65, -0.1, 3).Turned(0.4, 0), Model: asset.NewModel(kit.Rock(7, mgl32.Vec3{1.9, 1.25, 1.3}, 2, 48), stone)},
			camera("canyon", 54, kit.Aim(1.9, 2.9, 10.5, 0.2, 2.3, -3)),
			camera("hole", 44, kit.Aim(1.2, 1.7, 6.5, -0.5, 3.9, -3.6)),
			camera("jar", 22, kit.Aim(2.9, 1.9, 8.5, 5.3, 0.95, 1.6)),
		},
		PostEffects: []engine.PostEffect{displayed(outline)},
		Sky:         script.Day(towardSun),
	}
}

// sunSign is a disc in a ring of flames. It fades around them, which gives the hole a wide rim.
func sunSign(u, v float32) mgl32.Vec3 {
	const flames = 10
	radius, turns := polar(mgl32.Vec2{2*u - 1, 2*v - 1})
	aside := float32(math.Remainder(float64(turns+0.012*wave(2.2*radius)), 1.0/flames)) * 2 * math.Pi * radius
	inside := max(0.36-radius, min(radius-0.47, 0.29*(0.95-radius)-mgl32.Abs(aside)))
	level := kit.Smooth(-0.05, 0.05, inside)
	return mgl32.Vec3{level, level, level}
}
