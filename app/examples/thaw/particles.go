package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/particles"
)

const shardLife = 1.4

// A game with more of these would keep them in files, for particles.ReadSystem.
var (
	flame = particles.System{GUID: particles.GUID{1}, Emitters: []particles.Emitter{{
		Rate: 160, Shape: particles.Shape{Kind: particles.Sphere, Radius: 0.2},
		Lifetime: particles.Range{Min: 0.4, Max: 0.8}, Size: particles.Range{Min: 0.5, Max: 0.9},
		Gravity: mgl32.Vec3{0, 6, 0}, Turbulence: particles.Turbulence{Strength: 5, Scale: 0.6, Speed: 2},
		SizeOverLife:  shrinking,
		ColorOverLife: particles.ColorCurve{{Color: mgl32.Vec4{1.1, 0.36, 0.04, 1}}, {Life: 1, Color: mgl32.Vec4{1.5, 0.15, 0.01, 0.8}}},
		Billboard:     particles.Billboard{Blend: particles.Additive},
	}}}
	snowfall = particles.System{GUID: particles.GUID{2}, Emitters: []particles.Emitter{{
		Rate: 260, Offset: mgl32.Vec3{-3, 11, 2}, Shape: particles.Shape{Kind: particles.Box, Size: mgl32.Vec3{40, 1, 36}},
		Lifetime: particles.Range{Min: 7, Max: 8}, Size: particles.Range{Min: 0.05, Max: 0.12},
		Gravity: mgl32.Vec3{0.6, -1.6, 0}, Drag: 1, Turbulence: particles.Turbulence{Strength: 1.5, Scale: 3, Speed: 0.2},
		ColorOverLife: particles.ColorCurve{{Color: mgl32.Vec4{0.6, 0.7, 1, 0}}, {Life: 0.1, Color: mgl32.Vec4{0.6, 0.7, 1, 0.7}}},
		Billboard:     particles.Billboard{Blend: particles.Additive},
	}}}
	shards = particles.System{GUID: particles.GUID{3}, Emitters: []particles.Emitter{{
		Bursts: []particles.Burst{{Count: 40}}, Mesh: "shard",
		Lifetime: particles.Range{Min: 0.7, Max: shardLife}, Size: particles.Range{Min: 0.1, Max: 0.35},
		Speed: particles.Range{Min: 2, Max: 7}, Spin: particles.Range{Min: -9, Max: 9}, Gravity: mgl32.Vec3{0, -12, 0},
		Collision:    particles.Collision{Colliders: true, Bounce: 0.4, Friction: 0.3, Radius: 0.5},
		SizeOverLife: shrinking,
	}}}
	shrinking = particles.Curve{{Value: 1}, {Life: 1}}
)

func addParticles(e *engine.Engine) error {
	ice := asset.NewMaterial(frost, 0.2)
	ice.Emissive = frost.Mul(3)
	assets := engine.ParticleAssets{Meshes: map[string]asset.Part{"shard": {Mesh: cone(3), Material: ice}}}
	return errors.Join(e.AddParticles(&flame, assets), e.AddParticles(&snowfall, assets), e.AddParticles(&shards, assets))
}
