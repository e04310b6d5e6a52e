package draco

import (
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/gpu/yield"
)

// builder grows patches a triangle at a time. Each has a gate: the corner that faces the edge where the next is joined.
type builder struct {
	opposite []corner
	vertex   []int32 // of each corner; it may since have merged with another
	vertices []growingVertex
	gates    []corner
	merged   []int32 // the vertices that did, in order
	end      corner  // past the last
}

type growingVertex struct {
	leftmost corner
	valence  int32
	// parent is the vertex itself until it merges. Renaming its corners then could take quadratic time.
	parent int32
}

func newBuilder(faces, vertices, merges int) *builder {
	b := &builder{
		opposite: make([]corner, 3*faces), vertex: make([]int32, 3*faces),
		vertices: make([]growingVertex, 0, vertices), merged: make([]int32, 0, merges),
	}
	fill(b.opposite, none)
	return b
}

// at returns a corner's vertex.
func (b *builder) at(c corner) int32 {
	v := b.vertex[c]
	for b.vertices[v].parent != v {
		link := &b.vertices[v].parent
		*link = b.vertices[*link].parent
		v = *link
	}
	return v
}

// join makes a new corner face an old one, unless that faces another.
func (b *builder) join(added, old corner) bool {
	open := b.opposite[old] == none
	b.opposite[added], b.opposite[old] = old, added
	return open
}

func (b *builder) addVertex(c corner) {
	b.vertex[c] = int32(len(b.vertices))
	b.vertices = append(b.vertices, growingVertex{leftmost: c, valence: 2, parent: b.vertex[c]})
}

// attach puts a new corner at the vertex of an old one, which gains an edge.
func (b *builder) attach(added, old corner) *growingVertex {
	b.vertex[added] = b.at(old)
	v := &b.vertices[b.vertex[added]]
	v.valence++
	return v
}

// following returns the gate of the open edge that comes after a gate's own, round its patch.
func (b *builder) following(gate corner) corner { return next(b.vertices[b.at(next(gate))].leftmost) }

// grow adds a triangle for each symbol.
func (b *builder) grow(source *symbolSource, symbols int, splits []topologySplit) error {
	saved := make(map[int32]corner, len(splits)) // the gates that topology splits leave for S symbols
	var valence int32
	for f := range int32(symbols) {
		yield.Every(int(f))
		c, s := 3*f, source.next(valence)
		room := cap(b.vertices) - len(b.vertices)
		var ok bool
		switch {
		case s == symbolE:
			if ok = room >= 3; ok {
				b.addVertex(c)
				b.addVertex(c + 1)
				b.addVertex(c + 2)
			}
		case len(b.gates) == 0:
		case s == symbolC:
			ok = b.closeVertex(c, pop(&b.gates))
		case s == symbolR:
			ok = room > 0 && b.extend(c+2, c, c+1, pop(&b.gates))
		case s == symbolL:
			ok = room > 0 && b.extend(c+1, c+2, c, pop(&b.gates))
		case s == symbolS:
			right := pop(&b.gates)
			if gate, found := saved[f]; found {
				b.gates = append(b.gates, gate)
			}
			ok = len(b.gates) > 0 && b.merge(c, pop(&b.gates), right)
		}
		if !ok {
			return fmt.Errorf("the symbol of face %d is missing, or does not fit the faces before it", f)
		}
		b.gates = append(b.gates, c)
		valence = b.vertices[b.vertex[c+1]].valence

		for ; len(splits) > 0 && splits[len(splits)-1].source == f; splits = splits[:len(splits)-1] {
			if split := splits[len(splits)-1]; split.right {
				saved[split.target] = c + 1
			} else {
				saved[split.target] = c + 2
			}
		}
	}
	b.end = corner(3 * symbols)
	return nil
}

// closeVertex fills the last gap round the vertex at one end of the gate.
func (b *builder) closeVertex(c, gate corner) bool {
	other := b.following(gate)
	b.vertex[c] = b.at(next(gate))
	b.attach(c+1, next(other))
	b.attach(c+2, previous(gate)).leftmost = c + 2
	return b.join(c+1, gate) && b.join(c+2, other)
}

// extend adds a triangle whose tip is a new vertex.
func (b *builder) extend(tip, right, left, gate corner) bool {
	b.addVertex(tip)
	b.attach(right, previous(gate)).leftmost = right
	b.attach(left, next(gate))
	return b.join(tip, gate)
}

// merge adds a triangle between two gates, whose nearer ends become one vertex.
func (b *builder) merge(c, left, right corner) bool {
	kept, gone := b.at(previous(left)), b.at(next(right))
	if kept == gone || len(b.merged) == cap(b.merged) {
		return false
	}
	b.vertex[c] = kept
	b.attach(c+1, next(left))
	b.attach(c+2, previous(right)).leftmost = c + 2
	b.vertices[kept].valence += b.vertices[gone].valence
	b.vertices[kept].leftmost = b.vertices[gone].leftmost
	b.vertices[gone].parent = kept
	b.merged = append(b.merged, gone)
	return b.join(c+2, left) && b.join(c+1, right)
}

// close adds the triangle at which the encoder began, to each patch where that had no open edge.
func (b *builder) close(closed *flags) error {
	for len(b.gates) > 0 {
		gate := pop(&b.gates)
		if !closed.next() {
			continue
		}
		if int(b.end) == len(b.opposite) {
			return errors.New("there are more faces than the header says")
		}
		second := b.following(gate)
		if !b.join(b.end, gate) || !b.join(b.end+1, second) || !b.join(b.end+2, b.following(second)) {
			return errManifold
		}
		b.end += 3
	}
	if int(b.end) != len(b.opposite) {
		return errors.New("there are fewer faces than the header says")
	}
	return nil
}

// leftmostCorners returns that of each vertex that is left. The gaps that merging made are closed by moving
// the last vertices into them if fromEnd is set, and otherwise by moving all down.
func (b *builder) leftmostCorners(fromEnd bool) []corner {
	live := func(v int) bool { return b.vertices[v].parent == int32(v) }
	if fromEnd {
		last := len(b.vertices) - 1
		for _, gap := range b.merged {
			for !live(last) {
				last--
			}
			if int(gap) < last {
				b.vertices[gap] = growingVertex{leftmost: b.vertices[last].leftmost, parent: gap}
				b.vertices[last].parent = gap
			}
		}
	}
	corners := make([]corner, 0, len(b.vertices)-len(b.merged))
	for v := range b.vertices {
		if live(v) {
			corners = append(corners, b.vertices[v].leftmost)
		}
	}
	return corners
}
