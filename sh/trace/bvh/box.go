package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is a box whose edges follow the axes.
type Box struct {
	Min, Max mgl32.Vec3
}

// Empty returns the box from which a union starts.
func Empty() Box {
	const far = math.MaxFloat32
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Around returns the box of some points.
func Around(points ...mgl32.Vec3) Box {
	box := Empty()
	for _, p := range points {
		box.Grow(&Box{p, p})
	}
	return box
}

// Grow makes the box hold another.
func (b *Box) Grow(o *Box) {
	b.Min[0], b.Min[1], b.Min[2] = min(b.Min[0], o.Min[0]), min(b.Min[1], o.Min[1]), min(b.Min[2], o.Min[2])
	b.Max[0], b.Max[1], b.Max[2] = max(b.Max[0], o.Max[0]), max(b.Max[1], o.Max[1]), max(b.Max[2], o.Max[2])
}

// Centre returns the middle of the box.
func (b *Box) Centre() mgl32.Vec3 {
	return mgl32.Vec3{(b.Min[0] + b.Max[0]) / 2, (b.Min[1] + b.Max[1]) / 2, (b.Min[2] + b.Max[2]) / 2}
}

// Longest returns the axis of the longest side.
func (b *Box) Longest() (axis int) {
	for i := 1; i < 3; i++ {
		if b.Max[i]-b.Min[i] > b.Max[axis]-b.Min[axis] {
			axis = i
		}
	}
	return axis
}

// Area returns half the surface, which is in proportion to the chance that a ray meets the box.
func (b *Box) Area() float32 {
	x, y, z := b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2]
	return x*y + y*z + z*x
}
