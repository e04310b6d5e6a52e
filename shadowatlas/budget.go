package shadowatlas

import (
	"cmp"
	"slices"
)

// ration keeps resized shadows from vanishing under a budget. Only as many tiles are resized as a plan
// can draw at once, and the rest keep their size while the half has texels to spare.
type ration struct {
	budget, left int // draws
	deferred     int // tiles
}

func (r *ration) apply(requests []*slot, spare int) {
	for _, s := range requests {
		if r.budget == 0 || s.size == s.tile.Size || s.size == 0 || !s.ready(s.faces) {
			continue
		}
		// One that has more faces than the budget goes first and alone.
		extra := s.tile.Size*s.tile.Size - s.size*s.size
		if s.faces <= r.left || r.left == r.budget || extra > spare {
			r.left, s.missed = r.left-s.faces, true
		} else {
			s.size, spare, r.deferred = s.tile.Size, spare-extra, r.deferred+1
		}
	}
}

// sortByNeed puts first the shadows that have just lost their picture, and then those that have waited longest.
func sortByNeed(queue []*shadow) {
	missed := func(s *shadow) int {
		if s.base.missed || s.live.missed {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(queue, func(a, b *shadow) int { return cmp.Or(missed(b)-missed(a), b.waiting-a.waiting) })
}
