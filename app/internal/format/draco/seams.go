package draco

import "slices"

// cutSeams makes a table for each stream of seams, which has a flag for each edge between two faces. It then numbers the points.
func (d *decoder) cutSeams(seams []flags) error {
	s := d.surface
	var cut []*cornerTable
	for i := range seams {
		table, err := d.cut(&seams[i])
		if err != nil {
			return err
		}
		if s.seamed = append(s.seamed, table); table != &s.cornerTable {
			cut = append(cut, table)
		}
	}
	if err := d.reserve(len(s.vertex), 4); err != nil {
		return err
	}
	d.indices = make([]uint32, len(s.vertex))
	d.points = s.numberPoints(d.indices, cut)
	if err := d.reserve(d.points, 4); err != nil {
		return err
	}
	s.pointCorners = make([]corner, d.points)
	for c, point := range d.indices {
		s.pointCorners[point] = corner(c)
	}
	return nil
}

// cut returns the surface's own table if no edge is a seam.
func (d *decoder) cut(seam *flags) (*cornerTable, error) {
	s := d.surface
	// A byte a corner is charged even then, for the time that the flags take.
	if err := d.reserve(len(s.opposite), 1); err != nil {
		return nil, err
	}
	var opposite []corner
	for c, across := range s.opposite {
		if int(across) < c || !seam.next() {
			continue
		}
		if opposite == nil {
			if err := d.reserve(len(s.opposite), 8); err != nil {
				return nil, err
			}
			opposite = slices.Clone(s.opposite)
		}
		opposite[c], opposite[across] = none, none
	}
	if opposite == nil {
		return &s.cornerTable, nil
	}

	t := &cornerTable{make([]int32, len(opposite)), opposite, make([]bool, 0, len(opposite))}
	startsVertex := func(c corner) bool { return opposite[next(c)] == none }
	for v := range s.interior {
		fan := s.fan(v)
		first := slices.IndexFunc(fan, startsVertex)
		if first < 0 {
			for _, c := range fan {
				t.vertex[c] = int32(len(t.interior))
			}
			t.interior = append(t.interior, true)
			continue
		}
		for _, part := range [2][]corner{fan[first:], fan[:first]} {
			for _, c := range part {
				if startsVertex(c) {
					t.interior = append(t.interior, false)
				}
				t.vertex[c] = int32(len(t.interior) - 1)
			}
		}
	}
	return t, nil
}

// numberPoints gives each corner its point, and returns how many there are. Round each vertex,
// a new point starts wherever any table has a new vertex.
func (s *surface) numberPoints(indices []uint32, cut []*cornerTable) (points int) {
	for v, interior := range s.interior {
		fan, first, seamed := s.fan(v), 0, false
		for _, t := range cut {
			own := t.vertex[fan[0]]
			if t.interior[own] {
				continue
			}
			if i := slices.IndexFunc(fan, func(c corner) bool { return t.vertex[c] != own }); i > 0 {
				if seamed = true; interior {
					first = i
				}
				break
			}
		}
		last := fan[first]
		for _, part := range [2][]corner{fan[first:], fan[:first]} {
			for _, c := range part {
				if seamed && slices.ContainsFunc(cut, func(t *cornerTable) bool { return t.vertex[c] != t.vertex[last] }) {
					points++
				}
				indices[c], last = uint32(points), c
			}
		}
		points++
	}
	return points
}
