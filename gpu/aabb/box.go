// Package aabb holds the axis-aligned box that every library takes and gives.
package aabb

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is a box whose edges follow the axes. The zero value is a point at the origin.
type Box struct {
	// Min and Max are the corners with the least and the greatest coordinates.
	Min, Max mgl32.Vec3
}

// Empty returns the box that holds nothing, from which a union starts.
func Empty() Box {
	far := float32(math.Inf(1))
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Finite reports whether the box holds something, and has no infinite or NaN side.
func (b Box) Finite() bool {
	x, y, z := b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2]
	return x >= 0 && y >= 0 && z >= 0 && x <= math.MaxFloat32 && y <= math.MaxFloat32 && z <= math.MaxFloat32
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

// Grow makes the box hold another, whose NaN sides it ignores. It is several times as fast as [Box.Union].
func (b *Box) Grow(other *Box) {
	for i := range 3 {
		if other.Min[i] < b.Min[i] {
			b.Min[i] = other.Min[i]
		}
		if other.Max[i] > b.Max[i] {
			b.Max[i] = other.Max[i]
		}
	}
}

// Transformed returns the box around this one after an affine transform.
func (b Box) Transformed(m mgl32.Mat4) (around Box) {
	b.TransformTo(&around, &m)
	return around
}

// TransformTo is [Box.Transformed] without the copies, which take longer than the sums.
func (b *Box) TransformTo(around *Box, m *mgl32.Mat4) {
	// Spelled out, as it runs for each instance, and mgl32's matrix methods take several times as long.
	x, y, z := (b.Min[0]+b.Max[0])*0.5, (b.Min[1]+b.Max[1])*0.5, (b.Min[2]+b.Max[2])*0.5
	halfX, halfY, halfZ := (b.Max[0]-b.Min[0])*0.5, (b.Max[1]-b.Min[1])*0.5, (b.Max[2]-b.Min[2])*0.5
	for i := range 3 {
		centre := m[i]*x + m[4+i]*y + m[8+i]*z + m[12+i]
		reach := abs(m[i])*halfX + abs(m[4+i])*halfY + abs(m[8+i])*halfZ
		around.Min[i], around.Max[i] = centre-reach, centre+reach
	}
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
