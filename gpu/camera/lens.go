// Package camera holds projections and frusta for WebGPU's clip space, whose depth runs from 0 to 1.
// View space is right-handed and looks down -Z. (mgl32.Perspective is for OpenGL's -1 to 1.)
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// DepthOrder says which end of the depth range is near.
type DepthOrder uint8

const (
	// Reversed puts the near plane at 1 and the far plane at 0, which suits a float depth buffer.
	Reversed DepthOrder = iota
	// Ordinary puts the near plane at 0 and the far plane at 1.
	Ordinary
)

// Perspective returns a clipFromView matrix. A far of +Inf gives an infinite projection.
func Perspective(fovYRadians, aspect, near, far float32, order DepthOrder) mgl32.Mat4 {
	focal := float32(1 / math.Tan(float64(fovYRadians)/2))
	n, f := float64(near), float64(far)
	k := n / (f - n) // 0 when infinite
	scale, offset := k, n*(1+k)
	if order == Ordinary {
		scale, offset = -1-scale, -offset
	}
	return mgl32.Mat4{0: focal / aspect, 5: focal, 10: float32(scale), 11: -1, 14: float32(offset)}
}

// Orthographic returns a clipFromView matrix. Both planes are finite; near may be zero or negative.
func Orthographic(halfWidth, halfHeight, near, far float32, order DepthOrder) mgl32.Mat4 {
	scale, offset := 1/(far-near), far/(far-near)
	if order == Ordinary {
		scale, offset = -scale, -near/(far-near)
	}
	return mgl32.Mat4{0: 1 / halfWidth, 5: 1 / halfHeight, 10: scale, 14: offset, 15: 1}
}

// Shift moves a projection's picture by x and y in normalised device coordinates, as jitter does.
func Shift(clipFromView mgl32.Mat4, x, y float32) mgl32.Mat4 {
	return mgl32.Translate3D(x, y, 0).Mul4(clipFromView)
}
