package query

import (
	"math"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// localRay is a search's ray in one local space, ready for slab tests against boxes, which grow by the sphere's extent.
// Its distances are in world units. With no direction it meets the boxes that hold its origin.
type localRay struct {
	// A box's sides are at the distances (Min - fromMin) * inverse and (Max - fromMax) * inverse.
	fromMin, fromMax, inverse vec
	limit                     *float64
}

// newLocalRay takes a transform into the world, which is measured from the search's origin.
func newLocalRay(worldFromLocal *affine, direction vec, radius float64, limit *float64) localRay {
	m := worldFromLocal
	scale := 1 / m.det()
	x, y, z := m.y.cross(m.z).times(scale), m.z.cross(m.x).times(scale), m.x.cross(m.y).times(scale) // the inverse's rows
	origin := vec{x.dot(m.move), y.dot(m.move), z.dot(m.move)}.times(-1)
	const rounding = 1e-9
	pad := vec{x.length(), y.length(), z.length()}.times(radius + rounding*(1+m.move.length()))
	if !(pad.x+pad.y+pad.z < math.MaxFloat32) { // what is scaled flat has no inverse, so every box is met
		return localRay{vec{farthest, farthest, farthest}, vec{-farthest, -farthest, -farthest}, vec{farthest, farthest, farthest}, limit}
	}
	return localRay{origin.add(pad), origin.sub(pad), vec{invert(x.dot(direction)), invert(y.dot(direction)), invert(z.dot(direction))}, limit}
}

func invert(x float64) float64 {
	if math.Abs(x) < 1e-100 {
		return 1e100
	}
	return 1 / x
}

// enter returns where the ray enters a box. It misses an empty one.
func (p *localRay) enter(box *aabb.Box) (distance float64, ok bool) {
	enter, leave := 0.0, *p.limit
	enter, leave = clip(enter, leave, float64(box.Min[0])-p.fromMin.x, float64(box.Max[0])-p.fromMax.x, p.inverse.x)
	enter, leave = clip(enter, leave, float64(box.Min[1])-p.fromMin.y, float64(box.Max[1])-p.fromMax.y, p.inverse.y)
	enter, leave = clip(enter, leave, float64(box.Min[2])-p.fromMin.z, float64(box.Max[2])-p.fromMax.z, p.inverse.z)
	return enter, enter <= leave
}

func clip(enter, leave, low, high, inverse float64) (float64, float64) {
	if inverse < 0 {
		low, high = high, low
	}
	return max(enter, low*inverse), min(leave, high*inverse)
}
