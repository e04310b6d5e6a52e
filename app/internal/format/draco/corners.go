package draco

import "errors"

// A corner is three times its face's number, plus its place in the face.
type corner = int32

const none = -1

func face(c corner) uint32 { return uint32(c) / 3 }

func next(c corner) corner {
	if c++; uint32(c)%3 == 0 {
		c -= 3
	}
	return c
}

func previous(c corner) corner {
	if uint32(c)%3 == 0 {
		c += 3
	}
	return c - 1
}

// cornerTable is a manifold mesh's connectivity (Rossignac, Safonova and Szymczak, 2001).
type cornerTable struct {
	vertex   []int32  // of each corner
	opposite []corner // across the edge that each corner faces, or none
	interior []bool   // for each vertex, whether faces go all round it
}

// swingLeft returns the next corner to the left at the same vertex, or none.
func (t *cornerTable) swingLeft(c corner) corner {
	if c = t.opposite[next(c)]; c == none {
		return none
	}
	return next(c)
}

func (t *cornerTable) swingRight(c corner) corner {
	if c = t.opposite[previous(c)]; c == none {
		return none
	}
	return previous(c)
}

// surface is the connectivity of the positions, and of the attributes that have seams.
type surface struct {
	cornerTable
	fans      []corner // each vertex's corners from left to right, a vertex after another
	fanStarts []int32
	seamed    []*cornerTable
	// pointCorners has one corner of each point.
	pointCorners []corner
}

func (s *surface) fan(vertex int) []corner { return s.fans[s.fanStarts[vertex]:s.fanStarts[vertex+1]] }

var errManifold = errors.New("the triangles do not form a manifold")

// newSurface finds each corner's vertex by walking round the vertices from their leftmost corners. It checks
// that this meets every corner once, which all later walks rely on. It takes vertex as room for the result.
func newSurface(opposite, leftmost []corner, vertex []int32) (*surface, error) {
	s := &surface{
		cornerTable: cornerTable{vertex, opposite, make([]bool, len(leftmost))},
		fans:        make([]corner, 0, len(opposite)),
		fanStarts:   make([]int32, len(leftmost)+1),
	}
	fill(vertex, none)
	for v, first := range leftmost {
		c := first
		for ; c != none && vertex[c] == none; c = s.swingRight(c) {
			vertex[c] = int32(v)
			s.fans = append(s.fans, c)
		}
		s.fanStarts[v+1] = int32(len(s.fans))
		s.interior[v] = c == first
		if vertex[first] != int32(v) || c != first && (c != none || s.swingLeft(first) != none) {
			return nil, errManifold
		}
	}
	if len(s.fans) != len(opposite) {
		return nil, errManifold
	}
	return s, nil
}

func fill(values []int32, value int32) {
	for i := range values {
		values[i] = value
	}
}

func pop(stack *[]int32) int32 {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}
