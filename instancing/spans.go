package instancing

import (
	"cmp"
	"slices"
)

type span struct{ first, count int }

func (s span) end() int { return s.first + s.count }

// spans hands out parts of an array that grows at its end, first fit.
type spans struct {
	end  int
	free []span // in order; none touches another, or the end
}

func (s *spans) take(count int) span {
	i := slices.IndexFunc(s.free, func(f span) bool { return f.count >= count })
	if i < 0 {
		s.end += count
		return span{s.end - count, count}
	}
	hole := s.free[i]
	s.free[i] = span{hole.first + count, hole.count - count}
	if hole.count == count {
		s.free = slices.Delete(s.free, i, i+1)
	}
	return span{hole.first, count}
}

func (s *spans) give(freed span) {
	if freed.count == 0 {
		return
	}
	from, _ := slices.BinarySearchFunc(s.free, freed.first, func(f span, first int) int { return cmp.Compare(f.first, first) })
	to := from
	if to < len(s.free) && s.free[to].first == freed.end() {
		freed.count += s.free[to].count
		to++
	}
	if from > 0 && s.free[from-1].end() == freed.first {
		from--
		freed = span{s.free[from].first, s.free[from].count + freed.count}
	}
	if freed.end() == s.end {
		s.end, s.free = freed.first, s.free[:from]
		return
	}
	s.free = slices.Replace(s.free, from, to, freed)
}
