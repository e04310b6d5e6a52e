package shgpu

import "github.com/sconce3d/sconce/sh/internal/lattice"

// turn is the probes of one update.
type turn struct {
	// They are count probes in a row from first, unless relighting.list names them.
	first, count int
	// begins says that a sweep starts here. passed is how many probes the sweep moved over, in use or not.
	begins bool
	passed int
	// anyUnlit says that some of them have never been surveyed or lit.
	anyUnlit bool
}

// span returns where a sweep ends.
func (s *storedProbes) span() int {
	if s.cascading() {
		return s.count
	}
	return s.fixedCount
}

// schedule chooses at most some probes. The sweep moves on even at rest, so that a change meets the
// same probes however soon the rest was known.
func (r *relighting) schedule(s *storedProbes, most int, resting bool) (t turn) {
	from := r.next
	if r.list = r.list[:0]; s.cascading() {
		t.anyUnlit = r.listYoung(s, most, resting)
		young := len(r.list)
		r.listSwept(s, most)
		if resting {
			r.list = r.list[:young]
		}
		t.count = len(r.list)
		r.age(s, young)
	} else {
		t.first, t.count = from, max(min(most, s.fixedCount-from), 0)
		if r.next += t.count; resting {
			t.count = 0
		}
	}
	r.swept = r.swept || r.next >= s.fixedCount
	t.begins, t.passed = from == 0 && r.next > 0, r.next-from
	if r.next >= s.span() {
		t.passed, r.next, r.sweeps = s.count-from, 0, r.sweeps+1
	}
	return t
}

// listYoung lists the probes that have no light yet, and then other young ones. It leaves a share to the
// sweep, which must go on however fast an eye moves.
func (r *relighting) listYoung(s *storedProbes, most int, resting bool) (anyUnlit bool) {
	list := func(length int, unlit bool) {
		for _, g := range s.shown {
			if g.cascade != nil {
				r.list = g.cascade.List(r.list, length, int(g.uniform.First), unlit)
			}
		}
	}
	forUnlit, forYoung := most-most/4, most/2
	if resting || !r.swept && !s.pool.Arrived() {
		forUnlit = most
	}
	if resting {
		forYoung = most
	}
	list(forUnlit, true)
	anyUnlit = len(r.list) > 0
	list(forYoung, false)
	return anyUnlit
}

func (r *relighting) listSwept(s *storedProbes, most int) {
	for ; r.next < s.count && len(r.list) < most; r.next++ {
		if r.next >= s.fixedCount {
			if c, probe := s.cascadeOf(r.next); !c.Live || c.Young(probe) {
				continue
			}
		}
		r.list = append(r.list, uint32(r.next))
	}
}

// age tells the cascades that the young probes, which come first in the list, have been relit.
func (r *relighting) age(s *storedProbes, young int) {
	for _, entry := range r.list[:young] {
		c, probe := s.cascadeOf(int(entry & (1<<lattice.TurnShift - 1)))
		c.Relit(probe)
	}
}
