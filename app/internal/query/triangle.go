package query

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// triangle is measured from a search's origin. The tests are those of Ericson, "Real-Time Collision Detection", chapter 5.
type triangle struct{ a, b, c vec }

// normal points to the front, and is not of unit length.
func (t *triangle) normal() vec { return t.b.sub(t.a).cross(t.c.sub(t.a)) }

// weights returns the shares of b and c in the point of the triangle's plane that is nearest to p, and whether that is inside.
func (t *triangle) weights(p, normal vec) (u, v float64, inside bool) {
	const seam = 1e-9 // so that nothing slips between two triangles
	offset, scale := p.sub(t.a), 1/normal.dot(normal)
	u, v = offset.cross(t.c.sub(t.a)).dot(normal)*scale, t.b.sub(t.a).cross(offset).dot(normal)*scale
	return u, v, u >= -seam && v >= -seam && u+v <= 1+seam
}

func (t *triangle) edges() [3][2]vec { return [3][2]vec{{t.a, t.b}, {t.b, t.c}, {t.c, t.a}} }

// nearest returns the triangle's point that is nearest to p.
func (t *triangle) nearest(p, normal vec) (nearest vec) {
	if _, _, inside := t.weights(p, normal); inside {
		return p.sub(normal.times(p.sub(t.a).dot(normal) / normal.dot(normal)))
	}
	least := math.Inf(1)
	for _, edge := range t.edges() {
		along := edge[1].sub(edge[0])
		on := edge[0].add(along.times(mgl64.Clamp(p.sub(edge[0]).dot(along)/along.dot(along), 0, 1)))
		if off := on.sub(p); off.dot(off) < least {
			nearest, least = on, off.dot(off)
		}
	}
	return nearest
}

// sweep returns how far a sphere goes from the origin, along a unit direction, before it touches the triangle: infinitely
// far if it never does. One that touches it already is stopped only if it heads further in.
func (t *triangle) sweep(direction, normal vec, radius float64) float64 {
	first, unit := math.Inf(1), normal.unit()
	height := -unit.dot(t.a)
	if height < 0 {
		unit, height = unit.times(-1), -height
	}
	if closing := -unit.dot(direction); height > radius {
		if closing <= 0 {
			return first
		}
		distance := (height - radius) / closing
		if _, _, inside := t.weights(direction.times(distance), normal); inside {
			return distance
		}
	} else if on := t.nearest(vec{}, normal); on.length() <= radius {
		const sliding = 1e-5 // well above the rounding of a direction that a game has laid along a surface
		if on.dot(direction) > sliding*on.length() {
			return 0
		}
		return first
	}
	for _, edge := range t.edges() {
		// The edge is a cylinder, which is a ball once all that runs along it is taken away.
		along := edge[1].sub(edge[0])
		scale := 1 / along.dot(along)
		across := func(v vec) vec { return v.sub(along.times(v.dot(along) * scale)) }
		distance := toBall(across(direction), across(edge[0]), radius)
		if share := direction.times(distance).sub(edge[0]).dot(along) * scale; share >= 0 && share <= 1 {
			first = min(first, distance)
		}
		first = min(first, toBall(direction, edge[0], radius))
	}
	return first
}

// toBall returns how many lengths of a direction lead from the origin into a ball, or infinity.
func toBall(direction, centre vec, radius float64) float64 {
	squared := direction.dot(direction)
	closest := direction.dot(centre) / squared
	miss := centre.sub(direction.times(closest))
	if distance := closest - math.Sqrt((radius*radius-miss.dot(miss))/squared); distance >= 0 {
		return distance
	}
	return math.Inf(1)
}
