package shadowatlas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// include grows a box that most likely holds the other already, and leaves out one that is not finite.
func include(b, other *aabb.Box) {
	holds := b.Min[0] <= other.Min[0] && b.Min[1] <= other.Min[1] && b.Min[2] <= other.Min[2] &&
		b.Max[0] >= other.Max[0] && b.Max[1] >= other.Max[1] && b.Max[2] >= other.Max[2]
	if !holds && other.Finite() {
		b.Grow(other)
	}
}

// resembles reports whether no side of another box is farther from the first's than a small part of its size.
func resembles(b, other *aabb.Box) bool {
	for i := range 3 {
		slack := (b.Max[i] - b.Min[i]) / 8
		if low, high := other.Min[i]-b.Min[i], other.Max[i]-b.Max[i]; low < -slack || low > slack || high < -slack || high > slack {
			return false
		}
	}
	return true
}

// distance2 returns the square of the distance to a point.
func distance2(b *aabb.Box, p mgl32.Vec3) float32 {
	x, y, z := gap(p[0], b.Min[0], b.Max[0]), gap(p[1], b.Min[1], b.Max[1]), gap(p[2], b.Min[2], b.Max[2])
	return x*x + y*y + z*z
}

// gap returns how far a number lies outside a range. It has no branch, which would be hard to predict.
func gap(v, low, high float32) float32 { return positive(low-v) + positive(v-high) }

// positive is max(v, 0), without that function's care for NaN, which takes several times as long.
func positive(v float32) float32 {
	bits := math.Float32bits(v)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

// along returns the least and the greatest of dot(point - origin, axis).
func along(b *aabb.Box, origin, axis *mgl32.Vec3) (low, high float32) {
	for i := range 3 {
		from, to := (b.Min[i]-origin[i])*axis[i], (b.Max[i]-origin[i])*axis[i]
		if axis[i] < 0 { // the same for every box, and so predictable
			from, to = to, from
		}
		low, high = low+from, high+to
	}
	return low, high
}

// boxSet finds the boxes near a lamp.
type boxSet struct {
	boxes  []aabb.Box
	groups []aabb.Box // each around groupSize boxes
	whole  aabb.Box
	cells  []aabb.Box
	found  []*aabb.Box
}

const groupSize = 16

func (s *boxSet) fill(boxes []aabb.Box) {
	s.boxes, s.groups = s.boxes[:0], s.groups[:0]
	if len(boxes) <= 2*maxBoxes {
		s.join(boxes)
		boxes = s.boxes
	}
	s.whole = s.gather(boxes, 1, func(boxes, whole []aabb.Box) {
		for i := range boxes {
			include(&whole[0], &boxes[i])
		}
	})[0]
	if len(boxes) > maxBoxes {
		s.merge(boxes)
	}
	for i := range s.boxes {
		if i%groupSize == 0 {
			s.groups = append(s.groups, s.boxes[i])
		}
		s.groups[i/groupSize].Grow(&s.boxes[i])
	}
}

func (s *boxSet) join(boxes []aabb.Box) {
	joinable := false
	for i := range boxes {
		switch last := len(s.boxes) - 1; {
		case !boxes[i].Finite():
		case joinable && resembles(&s.boxes[last], &boxes[i]): // such as where a mover was, and where it is
			s.boxes[last].Grow(&boxes[i])
			joinable = false
		default:
			s.boxes, joinable = append(s.boxes, boxes[i]), true
		}
	}
}

// merge joins the boxes whose corners share a cell of a grid over them all.
func (s *boxSet) merge(boxes []aabb.Box) {
	grid := aabb.NewGrid(s.whole, maxBoxes)
	cells := s.gather(boxes, maxBoxes, func(boxes, cells []aabb.Box) {
		for i := range boxes {
			include(&cells[grid.Cell(&boxes[i].Min)], &boxes[i])
		}
	})
	s.boxes = s.boxes[:0]
	for i := range cells {
		if cells[i].Finite() {
			s.boxes = append(s.boxes, cells[i])
		}
	}
}

// gather has sort include boxes in some cells, which start empty. A crowd is shared among the cores.
func (s *boxSet) gather(boxes []aabb.Box, count int, sort func(boxes, cells []aabb.Box)) []aabb.Box {
	const boxesEach, apart = 16384, 6 // empty cells keep one core's off another's cache lines
	shares, stride := max(len(boxes)/boxesEach, 1), count+apart
	s.cells = s.cells[:0]
	for range shares * stride {
		s.cells = append(s.cells, aabb.Empty())
	}
	if shares == 1 {
		sort(boxes, s.cells)
		return s.cells[:count]
	}
	parallel.Each(shares, shares, func(i int) { sort(boxes[len(boxes)*i/shares:len(boxes)*(i+1)/shares], s.cells[i*stride:]) })
	for i := stride; i < len(s.cells); i++ {
		include(&s.cells[i%stride], &s.cells[i])
	}
	return s.cells[:count]
}

func (s *boxSet) group(g int) []aabb.Box {
	return s.boxes[g*groupSize : min((g+1)*groupSize, len(s.boxes))]
}

// near returns the boxes within a distance of a point, in a list that is valid until the next call.
func (s *boxSet) near(p mgl32.Vec3, distance float32) []*aabb.Box {
	s.found = s.found[:0]
	if len(s.boxes) == 0 || distance2(&s.whole, p) > distance*distance {
		return nil
	}
	for g := range s.groups {
		if distance2(&s.groups[g], p) > distance*distance {
			continue
		}
		for i, group := 0, s.group(g); i < len(group); i++ {
			if distance2(&group[i], p) <= distance*distance {
				s.found = append(s.found, &group[i])
			}
		}
	}
	return s.found
}
