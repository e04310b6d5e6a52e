package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
)

// canyon has two rocks, one behind the other, and a turning hole in the shape of a sun that goes
// through both. Its projector lies between the light and the camera's view, so that both pass. A jar
// is outlined, also where a boulder hides it.
func canyon() *script.Scene {
	const holeLayer, jarLayer = 1, 2
	towardSun := mgl32.Vec3{-0.2, 0.62, -1}.Normalize()

	hole := listen("cutout", holeLayer, defaults.With("rim", 0.5).With("glow", 9, 4, 0.6).With("inside", 0.25, 0.04, 0.006))
	hole.Image, hole.Volume = decalfx.NewImage(kit.Picture(512, 512, sunSign)), true
	stone := kit.Sandstone(0xb07058, 0xcc9470)
	fin := func(seed int, at asset.Transform, size mgl32.Vec3, stone *asset.Material) *script.Thing {
		pierced := affected(stone, hole)
		pierced.DoubleSided = true
		return &script.Thing{Transform: at, Layers: 1 | 1<<holeLayer, Model: asset.NewModel(kit.Rock(seed, size, 3, 128), pierced)}
	}
	sign := asset.At(-0.4, 3.5, -3.5)
	axis := mgl32.Vec3{-0.17, 0.36, -1}.Normalize()

	outline := listen("outline", jarLayer, defaults)
	outline.ShowThrough = true
	return &script.Scene{
		Things: []*script.Thing{
			{Transform: origin, Model: desert(stone)},
			fin(1, asset.At(-3.2, -0.2, -3), mgl32.Vec3{6.4, 6.9, 0.8}, kit.Sandstone(0xc49878, 0xdcb898)),
			fin(2, asset.At(1.9, -0.2, -3.9), mgl32.Vec3{6.6, 9, 0.8}, stone),
			{
				Transform: sign.LookingAt(sign.Position.Add(axis)).Scaled(2.6, 2.6, 3), Move: script.Spin(axis.Mul(6)),
				Projector: &decalfx.Projector{Layers: 1 << holeLayer, Source: decalfx.Source{UVs: true}},
			},
			{Transform: asset.At(5.2, 0, 1.6).Scaled(1.9, 1.9, 1.9), Layers: 1 | 1<<jarLayer, Model: amphora()},
			{Transform: asset.At(5.2, 0.9, 1.6).Scaled(1.5, 1.5, 1.5), Projector: &decalfx.Projector{Layers: 1 << jarLayer}},
			{Transform: asset.At(5.4, -0.1, 3).Turned(0.4, 0), Model: asset.NewModel(kit.Rock(7, mgl32.Vec3{2, 1.3, 1.4}, 1, 48), stone)},
			camera("canyon", 56, kit.Aim(1.9, 3.3, 11.2, 0.2, 1.7, -3)),
			camera("hole", 44, kit.Aim(1.2, 1.2, 5.5, -0.4, 3.5, -3.5)),
			camera("jar", 22, kit.Aim(3.9, 1.4, 8.5, 5.3, 0.95, 1.6)),
		},
		PostEffects: []script.PostEffect{displayed(outline)},
		Sky:         script.Day(towardSun, 50),
	}
}

// sunSign is a disc with flames. It fades around them, which gives the hole a wide rim.
func sunSign(u, v float32) mgl32.Vec3 {
	const flames = 10
	radius, turns := polar(mgl32.Vec2{2*u - 1, 2*v - 1})
	aside := float32(math.Remainder(float64(turns+0.012*wave(2.2*radius)), 1.0/flames)) * 2 * math.Pi * radius
	inside := max(0.52-radius, 0.33*(0.96-radius)-mgl32.Abs(aside))
	level := kit.Smooth(-0.08, 0.08, inside)
	return mgl32.Vec3{level, level, level}
}
