package demo

import (
	"image"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/cli/demo/kit"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/particles"
)

var (
	anyAngle   = between(0, 2*math.Pi)
	earthsPull = mgl32.Vec3{0, -9.81, 0}
)

func between(least, most float32) particles.Range { return particles.Range{Min: least, Max: most} }

// curve takes each key's life and then its value.
func curve(numbers ...float32) (c particles.Curve) {
	for _, key := range outline(numbers...) {
		c = append(c, particles.Key{Life: key[0], Value: key[1]})
	}
	return c
}

func tint(life, red, green, blue, opacity float32) particles.ColorKey {
	return particles.ColorKey{Life: life, Color: mgl32.Vec4{red, green, blue, opacity}}
}

func newSystem(name string, emitters ...particles.Emitter) *script.ParticleSystem {
	return &script.ParticleSystem{
		System: particles.System{GUID: particles.NewGUID(), Name: name, Emitters: emitters},
		Assets: engine.ParticleAssets{Meshes: map[string]asset.Part{}, Images: map[string]*image.NRGBA{}},
	}
}

// addMesh returns the name that the system knows a mesh by.
func addMesh(system *script.ParticleSystem, mesh *asset.Mesh, material *asset.Material) string {
	name := strconv.Itoa(len(system.Assets.Meshes))
	system.Assets.Meshes[name] = asset.Part{Mesh: mesh, Material: material}
	return name
}

// The frames a side of the flipbooks.
const flameSide, puffSide = 6, 4

func puffLook(softness float32) particles.Billboard {
	return particles.Billboard{
		Texture: "puffs", Lit: true, Softness: softness,
		Flipbook: particles.Flipbook{Columns: puffSide, Rows: puffSide, RandomStart: true},
	}
}

// bonfire is flames, the embers that they carry up, and smoke that takes their light.
func bonfire(puffs *image.NRGBA) *script.ParticleSystem {
	bed := particles.Shape{Kind: particles.Cone, Radius: 0.34, Spread: 0.12}
	system := newSystem("fire", particles.Emitter{
		Rate: 46, Shape: bed, Offset: mgl32.Vec3{0, 0.14, 0},
		Lifetime: between(0.5, 1.2), Speed: between(0.1, 0.5), Size: between(0.45, 0.9), Angle: between(-0.2, 0.2),
		Gravity: mgl32.Vec3{0.2, 2.6, 0}, Drag: 0.8, Turbulence: particles.Turbulence{Strength: 1.6, Scale: 0.5, Speed: 1},
		SizeOverLife:  curve(0, 0.6, 0.3, 1, 1, 0.45),
		ColorOverLife: particles.ColorCurve{tint(0, 0.2, 0.22, 0.02, 0), tint(0.15, 0.25, 0.24, 0.01, 1), tint(0.6, 0.42, 0.24, 0, 0.9), tint(1, 0.6, 0.12, 0, 0)},
		Billboard: particles.Billboard{
			Texture: "flames", Blend: particles.Additive, Softness: 0.1,
			Flipbook: particles.Flipbook{Columns: flameSide, Rows: flameSide, Rate: 24, RandomStart: true},
		},
	}, particles.Emitter{
		Rate: 90, Shape: bed,
		Lifetime: between(1.5, 3.6), Speed: between(0.6, 2.4), Size: between(0.008, 0.02),
		Gravity: mgl32.Vec3{0.3, 1.2, 0}, Drag: 1, Turbulence: particles.Turbulence{Strength: 4, Scale: 0.7, Speed: 0.6},
		ColorOverLife: particles.ColorCurve{tint(0, 3.5, 1.9, 0.1, 1), tint(0.6, 2.2, 0.6, 0, 1), tint(1, 1, 0.1, 0, 0)},
		Billboard:     particles.Billboard{Blend: particles.Additive, Stretch: 0.025},
	}, particles.Emitter{
		Rate: 14, Shape: particles.Shape{Kind: particles.Cone, Radius: 0.18, Spread: 0.25}, Offset: mgl32.Vec3{0, 0.8, 0},
		Lifetime: between(4, 5.5), Speed: between(0.5, 0.9), Size: between(0.7, 1), Angle: anyAngle, Spin: between(-0.5, 0.5),
		Gravity: mgl32.Vec3{0.3, 0.36, -0.1}, Drag: 0.6, Turbulence: particles.Turbulence{Strength: 0.5, Scale: 1.2, Speed: 0.25},
		SizeOverLife:  curve(0, 0.6, 0.4, 1.5, 1, 2.6),
		ColorOverLife: particles.ColorCurve{tint(0, 0.01, 0.01, 0.01, 0), tint(0.12, 0.07, 0.07, 0.08, 0.45), tint(0.4, 0.5, 0.52, 0.58, 0.42), tint(1, 0.7, 0.7, 0.75, 0)},
		Billboard:     puffLook(0.5),
	})
	system.Assets.Images["flames"], system.Assets.Images["puffs"] = kit.Flames(flameSide), puffs
	return system
}

// grindings are sparks that fly along +Y in a tight stream within a looser spray, and skitter over whatever they hit.
func grindings() *script.ParticleSystem {
	stream := particles.Emitter{
		Rate: 800, Shape: particles.Shape{Kind: particles.Cone, Radius: 0.015, Spread: 0.13},
		Lifetime: between(0.4, 1.7), Speed: between(2, 6), Size: between(0.005, 0.011),
		Gravity: earthsPull, Drag: 0.7, Collision: particles.Collision{Colliders: true, Bounce: 0.42, Friction: 0.3, Radius: 1},
		ColorOverLife: particles.ColorCurve{tint(0, 4, 3, 0.8, 1), tint(0.3, 3.2, 1.8, 0.1, 1), tint(0.75, 2.2, 0.6, 0, 1), tint(1, 1, 0.1, 0, 0)},
		Billboard:     particles.Billboard{Blend: particles.Additive, Stretch: 0.028},
	}
	spray := stream
	spray.Rate, spray.Shape.Spread, spray.Speed = 220, 0.5, between(1, 4.5)
	return newSystem("sparks", stream, spray)
}

// rubble is stones of three shapes that pour out along +Y, with their dust.
func rubble(puffs *image.NRGBA) *script.ParticleSystem {
	mouth := particles.Shape{Kind: particles.Box, Size: mgl32.Vec3{0.06, 0.05, 0.4}, Spread: 0.25}
	system := newSystem("rubble", particles.Emitter{
		Rate: 6, Shape: mouth, Lifetime: between(2, 3), Speed: between(0.6, 1.4), Size: between(0.5, 0.8), Angle: anyAngle, Spin: between(-0.6, 0.6),
		Gravity: mgl32.Vec3{0, -1, 0}, Drag: 1.2, SizeOverLife: curve(0, 0.5, 1, 2),
		ColorOverLife: particles.ColorCurve{tint(0, 0.6, 0.55, 0.5, 0), tint(0.25, 0.6, 0.55, 0.5, 0.12), tint(1, 0.6, 0.55, 0.5, 0)},
		Billboard:     puffLook(0.3),
	})
	system.Assets.Images["puffs"] = puffs
	for i, kind := range []struct {
		color      uint32
		rate, size float32
	}{{0x9a948c, 9, 0.22}, {0x8c6650, 29, 0.14}, {0x74747a, 71, 0.07}} {
		system.Emitters = append(system.Emitters, particles.Emitter{
			Rate: kind.rate, Shape: mouth, Lifetime: between(2, 3), Speed: between(0.9, 2),
			Size: between(0.55*kind.size, kind.size), Angle: anyAngle, Spin: between(-7, 7), SizeOverLife: curve(0, 0.5, 0.02, 1, 0.85, 1, 1, 0),
			Gravity: earthsPull, Collision: particles.Collision{Colliders: true, Bounce: 0.42, Friction: 0.1, Radius: 0.42},
			Mesh: addMesh(system, kit.Chip(i), kit.Plain(kind.color, 0.7)), Shadows: true,
		})
	}
	return system
}
