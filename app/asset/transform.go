package asset

import "github.com/go-gl/mathgl/mgl32"

// Transform scales, then rotates, then moves. Its zero value has no size: start from [At].
type Transform struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat // of unit length
	Scale    mgl32.Vec3 // a negative axis mirrors
}

// At returns the transform that only moves.
func At(x, y, z float32) Transform {
	return Transform{mgl32.Vec3{x, y, z}, mgl32.QuatIdent(), mgl32.Vec3{1, 1, 1}}
}

// Matrix returns the transform as a matrix.
func (t Transform) Matrix() mgl32.Mat4 {
	m := t.Rotation.Mat4()
	for axis := range 3 {
		for row := range 3 {
			m[4*axis+row] *= t.Scale[axis]
		}
		m[12+axis] = t.Position[axis]
	}
	return m
}
