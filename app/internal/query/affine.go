package query

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// vec is a struct, as Go keeps those in registers, and arrays such as mgl64's in memory.
type vec struct{ x, y, z float64 }

func vecOf(v mgl32.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vec) narrow() mgl32.Vec3  { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec     { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) abs() vec            { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) unit() vec           { return a.times(1 / a.length()) }

// affine is the columns of a transform.
type affine struct{ x, y, z, move vec }

var identity = affine{x: vec{x: 1}, y: vec{y: 1}, z: vec{z: 1}}

func affineOf(m mgl64.Mat4) affine {
	return affine{vec{m[0], m[1], m[2]}, vec{m[4], m[5], m[6]}, vec{m[8], m[9], m[10]}, vec{m[12], m[13], m[14]}}
}

func widened(m mgl32.Mat4) affine { return affineOf(precise.Widen(m)) }

func (m *affine) vector(v vec) vec { return m.x.times(v.x).add(m.y.times(v.y)).add(m.z.times(v.z)) }
func (m *affine) point(v vec) vec  { return m.vector(v).add(m.move) }
func (m *affine) det() float64     { return m.x.cross(m.y).dot(m.z) }

func (m *affine) mul(n affine) affine {
	return affine{m.vector(n.x), m.vector(n.y), m.vector(n.z), m.point(n.move)}
}

// farthest bounds coordinates, so that the areas of boxes fit a float32.
const farthest = 1e15

// boxAround returns a box around a transformed box, with a margin for rounding. It is empty if the result is not finite.
func (m *affine) boxAround(box aabb.Box) aabb.Box {
	low, high := vecOf(box.Min), vecOf(box.Max)
	centre, half := m.point(low.add(high).times(0.5)), high.sub(low).times(0.5)
	reach := m.x.abs().times(half.x).add(m.y.abs().times(half.y)).add(m.z.abs().times(half.z))
	far := centre.abs().add(reach)
	if !(far.x+far.y+far.z < farthest) {
		return aabb.Empty()
	}
	reach = reach.add(far.times(1e-6))
	return aabb.Box{Min: centre.sub(reach).narrow(), Max: centre.add(reach).narrow()}
}

// grow is Box.Union for boxes without NaN, in a third of the time.
func grow(box, by *aabb.Box) {
	for i := range 3 {
		if by.Min[i] < box.Min[i] {
			box.Min[i] = by.Min[i]
		}
		if by.Max[i] > box.Max[i] {
			box.Max[i] = by.Max[i]
		}
	}
}

// area is half a box's surface.
func area(box *aabb.Box) float64 {
	x, y, z := box.Max[0]-box.Min[0], box.Max[1]-box.Min[1], box.Max[2]-box.Min[2]
	if x < 0 {
		return 0
	}
	return float64(x*y + y*z + z*x)
}

// visibleBox is boxAround, except that a scale of zero hides the box.
func (m *affine) visibleBox(box aabb.Box) aabb.Box {
	if m.x == (vec{}) && m.y == (vec{}) && m.z == (vec{}) {
		return aabb.Empty()
	}
	return m.boxAround(box)
}
