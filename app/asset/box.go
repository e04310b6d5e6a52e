package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is a box whose edges follow the axes.
type Box struct {
	Min, Max mgl32.Vec3
}

// EmptyBox returns the box that holds nothing, from which a union starts.
func EmptyBox() Box {
	far := float32(math.Inf(1))
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Finite reports whether the box holds something, and has no infinite or NaN side.
func (b Box) Finite() bool {
	size := b.Size()
	return min(size[0], size[1], size[2]) >= 0 && max(size[0], size[1], size[2]) <= math.MaxFloat32
}

// Centre returns the middle of the box.
func (b Box) Centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the lengths of the sides.
func (b Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Union returns the box around both.
func (b Box) Union(other Box) Box {
	for i := range 3 {
		b.Min[i], b.Max[i] = min(b.Min[i], other.Min[i]), max(b.Max[i], other.Max[i])
	}
	return b
}

// Transformed returns the box around this one after an affine transform.
func (b Box) Transformed(m mgl32.Mat4) Box {
	centre := m.Mul4x1(b.Centre().Vec4(1)).Vec3()
	reach := m.Mat3().Abs().Mul3x1(b.Size().Mul(0.5))
	return Box{centre.Sub(reach), centre.Add(reach)}
}
