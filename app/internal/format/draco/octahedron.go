package draco

import (
	"fmt"
	"math"
)

// octahedron maps directions to a square grid. Those with x of 0 or more fill the diamond in its middle,
// and the rest are folded out into its corners.
type octahedron struct{ radius int32 }

// mapPoint is a place on the grid, from its centre.
type mapPoint struct{ s, t int32 }

func newOctahedron(bits int) (octahedron, error) {
	if bits < 2 || bits > 30 {
		return octahedron{}, fmt.Errorf("normals are quantised to %d bits, not 2 to 30", bits)
	}
	return octahedron{1<<(bits-1) - 1}, nil
}

func abs[T int32 | int64](x T) T { return max(x, -x) }

// project returns the place of a direction, or of its opposite.
func (o octahedron) project(n vector, flip bool) mapPoint {
	const roomy = 1 << 29 // so that the products below fit
	r := int64(o.radius)
	if length := abs(n.x) + abs(n.y) + abs(n.z); length > roomy {
		by := length / roomy
		n = vector{n.x / by, n.y / by, n.z / by}
	}
	x, y, z := r, int64(0), int64(0)
	if length := abs(n.x) + abs(n.y) + abs(n.z); length != 0 {
		x, y = n.x*r/length, n.y*r/length
		if z = r - abs(x) - abs(y); n.z < 0 {
			z = -z
		}
	}
	if flip {
		x, y, z = -x, -y, -z
	}
	s, t := y, z
	if x < 0 {
		if s = r - abs(z); y < 0 {
			s = -s
		}
		if t = r - abs(y); z < 0 {
			t = -t
		}
	}
	// The halves of each side of the square are the same directions, as are its corners. One stands for all.
	switch {
	case abs(s) == r && abs(t) == r:
		s, t = r, r
	case s == -r && t > 0, s == r && t < 0:
		t = -t
	case t == r && s < 0, t == -r && s > 0:
		s = -s
	}
	return mapPoint{int32(s), int32(t)}
}

// correct applies a correction, which was taken with the prediction folded into the diamond
// and turned into its lower left quarter.
func (o octahedron) correct(p, correction mapPoint) mapPoint {
	outside := abs(p.s)+abs(p.t) > o.radius
	if outside {
		p = o.fold(p)
	}
	var turns int
	switch {
	case p.s >= 0 && p.t < 0:
		turns = 1
	case p.s > 0:
		turns = 2
	case p.t > 0:
		turns = 3
	}
	p = p.turn(turns)
	p = mapPoint{o.wrap(p.s + correction.s), o.wrap(p.t + correction.t)}.turn(-turns)
	if outside {
		p = o.fold(p)
	}
	return p
}

// fold mirrors a point in the nearest side of the diamond.
func (o octahedron) fold(p mapPoint) mapPoint {
	switch r := o.radius; {
	case p.s >= 0 && p.t >= 0:
		return mapPoint{r - p.t, r - p.s}
	case p.s <= 0 && p.t <= 0:
		return mapPoint{-r - p.t, -r - p.s}
	case p.s > 0:
		return mapPoint{p.t + r, p.s - r}
	default:
		return mapPoint{p.t - r, p.s + r}
	}
}

// turn rotates a point clockwise by right angles.
func (p mapPoint) turn(turns int) mapPoint {
	if turns&1 != 0 {
		p = mapPoint{p.t, -p.s}
	}
	if turns&2 != 0 {
		p = mapPoint{-p.s, -p.t}
	}
	return p
}

func (o octahedron) wrap(x int32) int32 {
	switch side := 2*o.radius + 1; {
	case x > o.radius:
		return x - side
	case x < -o.radius:
		return x + side
	}
	return x
}

// unitVector returns the direction at a place that is measured from the grid's corner.
func (o octahedron) unitVector(s, t int32) [3]float32 {
	s, t = s-o.radius, t-o.radius
	height := o.radius - abs(s) - abs(t)
	below := min(height, 0)
	x, y, z := float64(height), float64(s+below*(s>>31|1)), float64(t+below*(t>>31|1))
	scale := 1 / math.Sqrt(x*x+y*y+z*z)
	return [3]float32{float32(x * scale), float32(y * scale), float32(z * scale)}
}
