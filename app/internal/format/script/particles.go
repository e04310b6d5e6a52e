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

// Collider is a solid for particles, in its thing's space.
type Collider struct {
	Shape ColliderShape
	// Size is a box's sides. A sphere's diameter is the first.
	Size mgl32.Vec3
}

// ColliderShape is the kind of a [Collider].
type ColliderShape uint8

// The shapes.
const (
	Plane  ColliderShape = iota // all that lies below the XZ plane
	Sphere                      // it grows with its thing's greatest scale
	Box
)

// At returns the solid as it is when its thing stands somewhere.
func (c *Collider) At(at asset.Transform) particles.Collider {
	x, y, z := mgl32.Abs(at.Scale[0]), mgl32.Abs(at.Scale[1]), mgl32.Abs(at.Scale[2])
	switch c.Shape {
	case Sphere:
		return particles.SphereCollider(at.Position, c.Size[0]/2*max(x, y, z))
	case Box:
		return particles.BoxCollider(at.Position, mgl32.Vec3{c.Size[0] * x, c.Size[1] * y, c.Size[2] * z}, at.Rotation)
	}
	return particles.PlaneCollider(at.Position, at.Rotation.Rotate(mgl32.Vec3{0, 1, 0}))
}
