package shadowatlas

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is a box in the world whose edges follow the axes.
type Box struct{ Min, Max mgl32.Vec3 }

func (b *Box) valid() bool {
	size := b.Max.Sub(b.Min)
	return min(size[0], size[1], size[2]) >= 0 && max(size[0], size[1], size[2]) <= math.MaxFloat32
}

func (b *Box) centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

func (b *Box) add(other *Box) {
	for i := range 3 {
		b.Min[i], b.Max[i] = min(b.Min[i], other.Min[i]), max(b.Max[i], other.Max[i])
	}
}

// distance2 returns the square of the distance to a point.
func (b *Box) distance2(p mgl32.Vec3) (sum float32) {
	for i := range 3 {
		if gap := b.Min[i] - p[i]; gap > 0 {
			sum += gap * gap
		} else if gap := p[i] - b.Max[i]; gap > 0 {
			sum += gap * gap
		}
	}
	return sum
}

// along returns the least and the greatest of dot(point - origin, axis).
func (b *Box) along(origin, axis mgl32.Vec3) (low, high float32) {
	for i := range 3 {
		from, to := (b.Min[i]-origin[i])*axis[i], (b.Max[i]-origin[i])*axis[i]
		if from > to {
			from, to = to, from
		}
		low, high = low+from, high+to
	}
	return low, high
}

// boxSet finds the boxes near a lamp.
type boxSet struct {
	boxes  []Box
	groups []Box // each around groupSize boxes
	whole  Box
	cells  []Box
}

const groupSize = 16

func (s *boxSet) fill(boxes []Box) {
	s.boxes, s.groups = s.boxes[:0], s.groups[:0]
	for i := range boxes {
		if boxes[i].valid() {
			s.boxes = append(s.boxes, boxes[i])
		}
	}
	for i := range s.boxes {
		if i == 0 {
			s.whole = s.boxes[0]
		}
		s.whole.add(&s.boxes[i])
	}
	if len(s.boxes) > maxBoxes {
		s.merge()
	}
	for i := range s.boxes {
		if i%groupSize == 0 {
			s.groups = append(s.groups, s.boxes[i])
		}
		s.groups[i/groupSize].add(&s.boxes[i])
	}
}

// merge joins the boxes whose corners share a cell of a grid over them all.
func (s *boxSet) merge() {
	whole := s.whole
	size, counts := whole.Max.Sub(whole.Min), [3]int{1, 1, 1}
	for cells := 1; cells < maxBoxes; cells *= 2 {
		longest := 0
		for axis := range 3 {
			if size[axis] > size[longest] {
				longest = axis
			}
		}
		size[longest], counts[longest] = size[longest]/2, counts[longest]*2
	}
	far := float32(math.Inf(1))
	s.cells = s.cells[:0]
	for range maxBoxes {
		s.cells = append(s.cells, Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}})
	}
	for i := range s.boxes {
		at := 0
		for axis, count := range counts {
			at *= count
			if step := (s.boxes[i].Min[axis] - whole.Min[axis]) / size[axis]; step > 0 {
				at += int(min(step, float32(count-1)))
			}
		}
		s.cells[at].add(&s.boxes[i])
	}
	s.boxes = s.boxes[:0]
	for i := range s.cells {
		if s.cells[i].valid() {
			s.boxes = append(s.boxes, s.cells[i])
		}
	}
}

// near calls visit with each box that is within a distance of a point.
func (s *boxSet) near(p mgl32.Vec3, distance float32, visit func(*Box)) {
	if len(s.boxes) == 0 || s.whole.distance2(p) > distance*distance {
		return
	}
	for g := range s.groups {
		if s.groups[g].distance2(p) > distance*distance {
			continue
		}
		for i := g * groupSize; i < min((g+1)*groupSize, len(s.boxes)); i++ {
			if s.boxes[i].distance2(p) <= distance*distance {
				visit(&s.boxes[i])
			}
		}
	}
}
