package particles

import "slices"

type span struct{ first, count int }

func (s span) end() int { return s.first + s.count }

// spans is the parts of an array that are taken, in order.
type spans []span

// take finds the first gap of count elements below limit.
func (s *spans) take(count, limit int) (taken span, ok bool) {
	taken.count = count
	i := 0
	for ; i < len(*s) && (*s)[i].first < taken.end(); i++ {
		taken.first = (*s)[i].end()
	}
	if taken.end() > limit {
		return span{}, false
	}
	if count > 0 {
		*s = slices.Insert(*s, i, taken)
	}
	return taken, true
}

func (s *spans) give(taken span) {
	if i := slices.Index(*s, taken); i >= 0 {
		*s = slices.Delete(*s, i, i+1)
	}
}

// end is where the last part ends.
func (s spans) end() int {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1].end()
}
