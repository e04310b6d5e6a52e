package shadowatlas

import (
	"slices"
)

const (
	// At most this many still lamps have a larger tile than their share, in at most this part of the static half.
	maxSharpened   = 4
	sharpenedShare = 8
	// A lamp is sharpened for a camera within this many of its ranges.
	sharpenedWithin = 1.5
	// One that is sharpened counts as this much nearer, so that lamps do not take turns.
	sharpenedBonus = 0.7
)

// sharpening picks the still lamps that are nearest the cameras, among those whose tiles are small.
type sharpening struct {
	size, room int // of their tiles, and for how many
	lamps      []*lamp
	next       []nearLamp // reused
}

type nearLamp struct {
	lamp      *lamp
	distance2 float32
}

// reserve finds how many lamps there is room for, and returns the texels that the others may share.
// Those do not depend on the cameras, so that no other lamp is drawn again.
func (s *sharpening) reserve(h *half, capacity, maxTile int) int {
	s.size, s.room = min(maxTile/2, h.largest), maxSharpened
	if len(h.requests)*maxTile*maxTile <= capacity {
		return capacity
	}
	spare := capacity
	for _, r := range h.requests {
		spare -= r.least * r.least
	}
	s.room = max(min(min(capacity/sharpenedShare, spare)/(s.size*s.size), maxSharpened), 0)
	return capacity - s.room*s.size*s.size
}

// pick reports whether the choice has changed.
func (s *sharpening) pick(lamps []*lamp, views []View) (changed bool) {
	s.next = s.next[:0]
	for i := range views {
		if !views[i].valid() || s.room == 0 {
			continue
		}
		eye := views[i].Camera.Position()
		for _, l := range lamps {
			if size := l.base.tile.Size; size == 0 || !l.sharpened && (size >= s.size || size > views[i].Height) {
				continue
			}
			x, y, z := l.position[0]-eye[0], l.position[1]-eye[1], l.position[2]-eye[2]
			away2 := x*x + y*y + z*z
			if l.sharpened {
				away2 *= sharpenedBonus * sharpenedBonus
			}
			if within := sharpenedWithin * l.reach; away2 < within*within {
				s.offer(nearLamp{l, away2})
			}
		}
	}
	changed = len(s.next) != len(s.lamps) || slices.ContainsFunc(s.next, func(n nearLamp) bool { return !n.lamp.sharpened })
	for _, l := range s.lamps {
		l.sharpened = false
	}
	clear(s.lamps)
	s.lamps = s.lamps[:0]
	for _, n := range s.next {
		n.lamp.sharpened, s.lamps = true, append(s.lamps, n.lamp)
	}
	clear(s.next)
	return changed
}

// offer keeps the nearest in order, each lamp once.
func (s *sharpening) offer(n nearLamp) {
	if at := slices.IndexFunc(s.next, func(o nearLamp) bool { return o.lamp == n.lamp }); at >= 0 {
		n.distance2 = min(n.distance2, s.next[at].distance2)
		s.next = slices.Delete(s.next, at, at+1)
	}
	at := len(s.next)
	for at > 0 && s.next[at-1].distance2 > n.distance2 {
		at--
	}
	s.next = slices.Insert(s.next, at, n)
	s.next = s.next[:min(len(s.next), s.room)]
}

// enlarge changes the requests of those picked, and of those just dropped. It returns the texels that they add.
func (s *sharpening) enlarge(lamps []*lamp) (added int) {
	left := s.room
	for _, l := range lamps {
		was := l.enlarged
		if l.enlarged = l.sharpened && !l.moving && left > 0; l.enlarged {
			l.base.least, added, left = max(l.base.least, s.size), added+s.size*s.size, left-1
		} else if was {
			l.base.most = s.size / 2 // or its tile would count as near enough
		}
	}
	return added
}
