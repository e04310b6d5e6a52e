package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// View is a camera as the libraries take it: the two matrices that any renderer has.
type View struct {
	// ViewFromWorld is a rotation and a translation, with no scale.
	ViewFromWorld mgl32.Mat4
	// ClipFromView is perspective or orthographic, finite or infinite, centred or not, in either
	// depth order. Its near and far planes face the camera squarely.
	ClipFromView mgl32.Mat4
}

// ClipFromWorld returns the product of the two matrices.
func (v View) ClipFromWorld() mgl32.Mat4 { return v.ClipFromView.Mul4(v.ViewFromWorld) }

// ClipFromRelative returns the matrix from camera-relative world positions to clip space. Those keep their precision
// far from the origin.
func (v View) ClipFromRelative() mgl32.Mat4 {
	return v.ClipFromView.Mul4(v.ViewFromWorld.Mat3().Mat4())
}

// Position returns where the camera is in the world.
func (v View) Position() mgl32.Vec3 {
	return v.ViewFromWorld.Mat3().Transpose().Mul3x1(v.ViewFromWorld.Col(3).Vec3()).Mul(-1)
}

// Forward returns the direction in the world in which the camera looks.
func (v View) Forward() mgl32.Vec3 { return v.ViewFromWorld.Row(2).Vec3().Mul(-1) }

// Orthographic reports whether the projection is parallel.
func (v View) Orthographic() bool { return v.ClipFromView[11] == 0 }

// DepthOrder reports which end of the depth range is near.
func (v View) DepthOrder() DepthOrder {
	m := v.ClipFromView
	if m[10]*m[15]-m[11]*m[14] > 0 {
		return Reversed
	}
	return Ordinary
}

// Distance converts a depth buffer value to metres along [View.Forward].
func (v View) Distance(depth float32) float32 {
	m, d := v.ClipFromView, float64(depth)
	divisor := float64(m[10]) - d*float64(m[11])
	if divisor == 0 {
		return float32(math.Inf(1))
	}
	return float32((float64(m[14]) - d*float64(m[15])) / divisor)
}

// Range returns the distances of the near and far planes. Far is +Inf for an infinite projection.
func (v View) Range() (near, far float32) {
	a, b := v.Distance(0), v.Distance(1)
	return min(a, b), max(a, b)
}

// Unproject returns the point in view space that lies a distance ahead of the camera and appears at
// x and y in normalised device coordinates.
func (v View) Unproject(x, y, distance float32) mgl32.Vec3 {
	m, z := v.ClipFromView, -distance
	w := m[11]*z + m[15]
	return mgl32.Vec3{(x*w - m[8]*z - m[12]) / m[0], (y*w - m[9]*z - m[13]) / m[5], z}
}
