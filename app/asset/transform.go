package asset

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// Transform scales, then rotates, then translates. A zero Rotation means no rotation, and if Scale is also zero it
// counts as 1. So the zero value is the identity, and setting only Position works.
type Transform struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat // of unit length
	Scale    mgl32.Vec3 // a negative axis mirrors
}

// At returns the transform that only moves.
func At(x, y, z float32) Transform {
	return Transform{mgl32.Vec3{x, y, z}, mgl32.QuatIdent(), mgl32.Vec3{1, 1, 1}}
}

var identity = At(0, 0, 0)

// WithDefaults returns the same transform, with an unset Rotation and Scale spelled out.
func (t Transform) WithDefaults() Transform {
	if t.Rotation == (mgl32.Quat{}) {
		t.Rotation, t.Scale = mgl32.QuatIdent(), cmp.Or(t.Scale, mgl32.Vec3{1, 1, 1})
	}
	return t
}

// Matrix returns the transform as a matrix.
func (t Transform) Matrix() (m mgl32.Mat4) {
	if t.Scale == (mgl32.Vec3{}) {
		t = t.WithDefaults()
	}
	precise.Compose(&m, &t.Position, &t.Rotation, &t.Scale)
	return m
}

// Scaled returns the transform with another scale.
func (t Transform) Scaled(x, y, z float32) Transform {
	t = t.WithDefaults()
	t.Scale = mgl32.Vec3{x, y, z}
	return t
}

// Turned returns the transform with another rotation, in radians: first a pitch, which raises -Z
// towards +Y, then a yaw about +Y, which turns it to the left.
func (t Transform) Turned(yaw, pitch float32) Transform {
	t = t.WithDefaults()
	t.Rotation = mgl32.QuatRotate(yaw, mgl32.Vec3{0, 1, 0}).Mul(mgl32.QuatRotate(pitch, mgl32.Vec3{1, 0, 0}))
	return t
}

// LookingAt returns the transform turned so that -Z points at target, and +X is level.
func (t Transform) LookingAt(target mgl32.Vec3) Transform {
	x, y, z := float64(target[0]-t.Position[0]), float64(target[1]-t.Position[1]), float64(t.Position[2]-target[2])
	return t.Turned(float32(-math.Atan2(x, z)), float32(math.Atan2(y, math.Hypot(x, z))))
}

// In converts t from its parent's local space to the space that the parent is in. The parent's scale must be the same
// on every axis, or the result would need shear.
func (t Transform) In(parent Transform) Transform {
	if parent == identity && t.Rotation != (mgl32.Quat{}) { // as the root of most scenes is
		return t
	}
	t, parent = t.WithDefaults(), parent.WithDefaults()
	scale := parent.Scale.X()
	return Transform{
		Position: parent.Position.Add(parent.Rotation.Rotate(t.Position.Mul(scale))),
		Rotation: parent.Rotation.Mul(t.Rotation),
		Scale:    t.Scale.Mul(scale),
	}
}

// Forward returns where -Z points.
func (t Transform) Forward() mgl32.Vec3 { return t.Rotation.Rotate(mgl32.Vec3{0, 0, -1}) }

// Aim returns the position and rotation of a camera or a light with this matrix. Scale is dropped.
func Aim(m mgl32.Mat4) Transform {
	back := m.Col(2).Vec3().Normalize()
	right := m.Col(1).Vec3().Cross(back).Normalize()
	t := At(m.Col(3).Vec3().Elem())
	t.Rotation = mgl32.Mat4ToQuat(mgl32.Mat3FromCols(right, back.Cross(right), back).Mat4())
	return t
}
