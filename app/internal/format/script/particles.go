package script

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/particles"
)

// ParticleSystem is a system, with what its names stand for. Many things may share one.
type ParticleSystem struct {
	particles.System
	Assets engine.ParticleAssets
}

// Particles is an effect that a thing carries. The zero value is none.
type Particles struct {
	System *ParticleSystem
	// Start is the moment that it begins. One below 0 is already running when the scene opens.
	Start float64
}

// Collider returns a solid for particles, as it is when its thing stands somewhere.
type Collider func(asset.Transform) particles.Collider

// Ground is the collider of all that lies below a thing's XZ plane.
func Ground(at asset.Transform) particles.Collider {
	return particles.PlaneCollider(at.Position, at.Rotation.Rotate(mgl32.Vec3{0, 1, 0}))
}

// Ball returns the collider of a sphere, which grows with its thing's greatest scale.
func Ball(diameter float32) Collider {
	return func(at asset.Transform) particles.Collider {
		x, y, z := at.Scale.Elem()
		return particles.SphereCollider(at.Position, diameter/2*max(x, -x, y, -y, z, -z))
	}
}

// Block returns the collider of a box.
func Block(size mgl32.Vec3) Collider {
	return func(at asset.Transform) particles.Collider {
		var scaled mgl32.Vec3
		for i := range scaled {
			scaled[i] = size[i] * mgl32.Abs(at.Scale[i])
		}
		return particles.BoxCollider(at.Position, scaled, at.Rotation)
	}
}
