package mikktspace

import (
	"slices"

	"github.com/sconce3d/sconce/gpu/yield"
)

// A corner is an index into a mesh's indices.
func next(corner uint32) uint32     { return corner/3*3 + (corner+1)%3 }
func previous(corner uint32) uint32 { return corner/3*3 + (corner+2)%3 }

// lists is many lists in one.
type lists struct{ starts, items []uint32 }

func (l *lists) len() int             { return len(l.starts) - 1 }
func (l *lists) at(i uint32) []uint32 { return l.items[l.starts[i]:l.starts[i+1]] }

func (s *Space) vertexAt(corner uint32) uint32 { return s.welded[s.mesh.Indices[corner]] }

// findCorners sorts corners by their vertex.
func (s *Space) findCorners() {
	starts := make([]uint32, len(s.welded)+2)
	for corner := range uint32(len(s.Indices)) {
		if s.windings[corner/3] != collapsed {
			starts[s.vertexAt(corner)+2]++
		}
	}
	for i := range starts[1:] {
		starts[i+1] += starts[i]
	}
	items := make([]uint32, starts[len(starts)-1])
	for corner := range uint32(len(s.Indices)) {
		if s.windings[corner/3] != collapsed {
			end := &starts[s.vertexAt(corner)+1]
			items[*end] = corner
			*end++
		}
	}
	s.corners = lists{starts[:len(starts)-1], items}
}

// findNeighbours returns the corners on either side of each, around its vertex. Where more than two
// triangles have an edge, they pair up in their order.
func (s *Space) findNeighbours() [][2]uint32 {
	sides := slices.Repeat([][2]uint32{{none, none}}, len(s.Indices))
	// Around one vertex, these queue the corners by the far end of the edge that leaves them.
	first, later := slices.Repeat([]uint32{none}, len(s.welded)), make([]uint32, len(s.Indices))
	for vertex := range uint32(len(s.welded)) {
		yield.Every(int(vertex))
		corners := s.corners.at(vertex)
		for _, corner := range slices.Backward(corners) {
			end := s.vertexAt(next(corner))
			later[corner], first[end] = first[end], corner
		}
		for _, corner := range corners {
			end := s.vertexAt(previous(corner))
			if other := first[end]; other != none {
				sides[corner][0], sides[other][1], first[end] = other, corner, later[other]
			}
		}
		for _, corner := range corners {
			first[s.vertexAt(next(corner))] = none
		}
	}
	return sides
}

// findFans starts a fan at each corner that has a winding and no fan, and grows it both ways.
func (s *Space) findFans() {
	sides := s.findNeighbours()
	s.fanOf = slices.Repeat([]uint32{none}, len(s.Indices))
	s.fans = lists{make([]uint32, 1, len(s.welded)+1), make([]uint32, 0, len(s.Indices))}
	join := func(corner uint32, way winding) bool {
		if corner == none || s.fanOf[corner] != none || s.windings[corner/3] == -way {
			return false
		}
		s.fanOf[corner], s.windings[corner/3], s.fans.items = uint32(s.fans.len()), way, append(s.fans.items, corner)
		return true
	}
	own := slices.Clone(s.windings)
	for start := range uint32(len(s.Indices)) {
		yield.Every(int(start))
		way := own[start/3]
		if way == unwound || way == collapsed || !join(start, way) {
			continue
		}
		for side := range 2 {
			for corner := sides[start][side]; join(corner, way); {
				corner = sides[corner][side]
			}
		}
		s.fans.starts = append(s.fans.starts, uint32(len(s.fans.items)))
	}
}
