// Package precise looks after floats. It converts matrices to and from 64 bits, in which hierarchies are
// multiplied out so that small offsets survive far from the origin.
package precise

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Widen returns a matrix in 64 bits.
func Widen(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i := range m {
		wide[i] = float64(m[i])
	}
	return wide
}

// Narrow rounds a matrix to 32 bits.
func Narrow(wide mgl64.Mat4) (m mgl32.Mat4) {
	for i := range wide {
		m[i] = float32(wide[i])
	}
	return m
}

// WidenVector returns a vector in 64 bits.
func WidenVector(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// NarrowVector rounds a vector to 32 bits.
func NarrowVector(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}

// Inverse works in 64 bits, where a wide orthographic projection does not pass for singular.
func Inverse(m mgl32.Mat4) mgl32.Mat4 { return Narrow(Widen(m).Inv()) }

// Finite reports whether none of the values is NaN or infinite.
func Finite(values ...float32) bool {
	for _, v := range values {
		if v*0 != 0 {
			return false
		}
	}
	return true
}
