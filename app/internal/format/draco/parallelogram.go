package draco

import (
	"errors"

	"github.com/sconce3d/sconce/gpu/yield"
)

// neighbour is the values of a face that shares an edge with another. Completing its parallelogram
// predicts the other's tip (Touma and Gotsman, 1998).
type neighbour struct{ left, right, far int }

// across returns the face opposite a corner, if all its values come before the given one.
func (t *traversal) across(c corner, value int) (n neighbour, known bool) {
	far := t.opposite[c]
	if far == none {
		return n, false
	}
	n = neighbour{int(t.value(next(far))), int(t.value(previous(far))), int(t.value(far))}
	return n, max(n.left, n.right, n.far) < value
}

func (n neighbour) predict(values []int32, components, k int) int32 {
	return values[n.left*components+k] + values[n.right*components+k] - values[n.far*components+k]
}

func predictParallelograms(a *attribute, w wrap) {
	values, components := a.integers, a.Components
	for value, c := range a.order.corners {
		yield.Every(value)
		n, known := a.order.across(c, value)
		if !known {
			w.correctFromLast(a, value)
			continue
		}
		own := values[value*components:][:components]
		for k := range own {
			own[k] = w.correct(n.predict(values, components, k), own[k])
		}
	}
}

const maxParallelograms = 4

// predictMultiParallelograms averages the parallelograms round each vertex, but for those across a crease.
func (d *decoder) predictMultiParallelograms(a *attribute) error {
	var creases [maxParallelograms]struct { // by how many parallelograms a vertex has
		flags
		left int
	}
	for i := range creases {
		if creases[i].left = d.count(); creases[i].left > 0 {
			creases[i].flags = d.flags()
		}
	}
	w := d.wrap()
	values, components := a.integers, a.Components
	var room [maxParallelograms]neighbour
	for value := range a.count {
		yield.Every(value)
		found, smooth := a.order.around(value, room[:0]), room[:0]
		if len(found) > 0 {
			crease := &creases[len(found)-1]
			if crease.left -= len(found); crease.left < 0 {
				return errors.New("it has too few flags for creases")
			}
			for _, n := range found {
				if !crease.next() {
					smooth = append(smooth, n)
				}
			}
		}
		if len(smooth) == 0 {
			w.correctFromLast(a, value)
			continue
		}
		own := values[value*components:][:components]
		for k := range own {
			var sum int32
			for _, n := range smooth {
				sum += n.predict(values, components, k)
			}
			own[k] = w.correct(sum/int32(len(smooth)), own[k])
		}
	}
	return nil
}

// around appends a value's known neighbours: leftwards from where it was met, and then rightwards from there.
func (t *traversal) around(value int, found []neighbour) []neighbour {
	start, leftwards := t.corners[value], true
	for c := start; c != none && len(found) < maxParallelograms; {
		if n, known := t.across(c, value); known {
			found = append(found, n)
		}
		if !leftwards {
			c = t.swingRight(c)
		} else if c = t.swingLeft(c); c == none {
			c, leftwards = t.swingRight(start), false
		} else if c == start {
			break
		}
	}
	return found
}
