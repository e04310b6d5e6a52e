package draco

import "fmt"

// traversal is the order in which an attribute's values are stored.
type traversal struct {
	*cornerTable
	corners []corner // where each value's vertex was first met
	values  []int32  // of each vertex
	seen    []bool   // faces, while it is made
}

// traversalKey is all that decides a traversal.
type traversalKey struct {
	table  *cornerTable
	method byte
}

func (d *decoder) traverse(key traversalKey) (*traversal, error) {
	const depthFirst, predictionDegree = 0, 1
	if key.method > predictionDegree {
		return nil, fmt.Errorf("traversal %d is unknown", key.method)
	}
	vertices, faces := len(key.table.interior), len(key.table.vertex)/3
	if err := d.reserve(vertices, 9); err != nil {
		return nil, err
	}
	if err := d.reserve(faces, 1+4); err != nil { // with the stacks
		return nil, err
	}
	t := &traversal{key.table, make([]corner, 0, vertices), make([]int32, vertices), make([]bool, faces)}
	fill(t.values, none)
	if key.method == depthFirst {
		t.depthFirst()
	} else {
		t.byPredictionDegree()
	}
	t.seen = nil
	return t, nil
}

// value returns the number of a corner's value.
func (t *traversal) value(c corner) int32 { return t.values[t.vertex[c]] }

// meet numbers a corner's vertex, and reports whether it was new.
func (t *traversal) meet(c corner) bool {
	value := &t.values[t.vertex[c]]
	if *value != none {
		return false
	}
	*value = int32(len(t.corners))
	t.corners = append(t.corners, c)
	return true
}

// unseen reports whether a corner exists, and its face is still to be visited.
func (t *traversal) unseen(c corner) bool { return c != none && !t.seen[face(c)] }

// depthFirst spirals as Edgebreaker does: to the right if it can, and to the left afterwards.
func (t *traversal) depthFirst() {
	var stack []corner
	for start := corner(0); int(start) < len(t.vertex); start += 3 {
		if !t.unseen(start) {
			continue
		}
		t.meet(start + 1)
		t.meet(start + 2)
		for stack = append(stack, start); len(stack) > 0; {
			for c := pop(&stack); t.unseen(c); {
				t.seen[face(c)] = true
				right := t.opposite[next(c)]
				if t.meet(c) && t.interior[t.vertex[c]] {
					c = right
					continue
				}
				if c = t.opposite[previous(c)]; t.unseen(right) {
					if t.unseen(c) {
						stack = append(stack, c)
					}
					c = right
				}
			}
		}
	}
}

// byPredictionDegree puts off each vertex until it can be predicted from more than one face. It goes first to
// faces whose tip is known, then to those whose tip has been approached before, and then to the rest.
func (t *traversal) byPredictionDegree() {
	var stacks [3][]corner
	approached := make([]bool, len(t.values))
	rank := func(c corner) int {
		switch v := t.vertex[c]; {
		case t.values[v] != none:
			return 0
		case approached[v]:
			return 1
		default:
			approached[v] = true
			return 2
		}
	}
	for start := corner(0); int(start) < len(t.vertex); start += 3 {
		if !t.unseen(start) {
			continue
		}
		t.meet(start + 1)
		t.meet(start + 2)
		stacks[0] = append(stacks[0], start)
		for best := 0; best < len(stacks); {
			if len(stacks[best]) == 0 {
				best++
				continue
			}
			c := pop(&stacks[best])
			if !t.unseen(c) {
				continue
			}
			t.seen[face(c)] = true
			t.meet(c)
			for _, neighbour := range [2]corner{t.opposite[previous(c)], t.opposite[next(c)]} {
				if t.unseen(neighbour) {
					r := rank(neighbour)
					stacks[r], best = append(stacks[r], neighbour), min(best, r)
				}
			}
		}
	}
}
