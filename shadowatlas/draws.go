package shadowatlas

import "slices"

// listDraws renews what is stale.
func (p *Planner) listDraws(redraw bool) {
	p.queue = p.queue[:0]
	for _, v := range p.views {
		for i := range v.suns {
			p.queue = append(p.queue, &v.suns[i].shadow)
		}
	}
	for _, l := range p.lamps {
		p.queue = append(p.queue, &l.shadow)
	}
	if p.config.Budget > 0 {
		sortByNeed(p.queue)
	}
	for _, s := range p.queue {
		postponed, drawn := p.plan.Stats.Postponed, p.drawCount()
		for k := range s.faces {
			// From where the budget last stopped, so that no face starves.
			face := (s.next + k) % len(s.faces)
			if redraw {
				s.base.spoil(face)
				s.live.spoil(face)
			}
			p.renew(s, face)
		}
		s.turned, s.fleeting, s.waiting = 0, 0, s.waiting+1
		s.base.missed, s.live.missed = false, false
		if done := p.drawCount() - drawn; p.plan.Stats.Postponed == postponed {
			s.waiting, s.next = 0, 0
		} else if done > 0 {
			s.waiting, s.next = 0, (s.next+done)%len(s.faces)
		}
	}
	clear(p.queue)
	p.plan.Draws, p.live = append(p.plan.Draws, p.live...), p.live[:0]
}

func (p *Planner) renew(s *shadow, face int) {
	base, live := &s.base, &s.live
	liveStale := live.held() && !live.stale[face].empty()
	// Caching a cascade that is about to move would only add a copy.
	caches := !s.faces[face].parallel() || liveStale && s.movers.has(face) && !s.fleeting.has(face)
	if base.held() && caches && !base.stale[face].empty() && p.afford() {
		d := s.renew(base, face)
		d.Casters = Stills
		p.plan.Draws = append(p.plan.Draws, d)
	}
	if !liveStale || !p.afford() {
		return
	}
	d := s.renew(live, face)
	if d.Restore = base.tile.Size == live.tile.Size && base.stale[face].empty(); d.Restore {
		d.From = s.layout.viewport(base.tile, face).Min.Sub(d.Viewport.Min)
	} else {
		d.Casters = Stills
	}
	if s.movers.has(face) {
		d.Casters |= Movers
	}
	p.live = append(p.live, d)
}

func (p *Planner) afford() bool {
	if p.config.Budget > 0 && p.drawCount() >= p.config.Budget {
		p.plan.Stats.Postponed++
		return false
	}
	return true
}

func (p *Planner) drawCount() int { return len(p.plan.Draws) + len(p.live) }

func (s *shadow) renew(slot *slot, face int) Draw {
	d := s.faces[face].draw(s.layout.viewport(slot.tile, face), slot.stale[face])
	d.Half, slot.stale[face], slot.blank = slot.tile.Half, patch{}, slot.blank&^(1<<face)
	return d
}

// publish points each word at a tile that holds nothing but its own light's shadow.
func (p *Planner) publish() {
	plan := &p.plan
	count := func(s *shadow) {
		plan.Stats.StaticUsed += float32(s.base.tile.Size*s.base.tile.Size) / float32(p.halves[Static].capacity)
		plan.Stats.DynamicUsed += float32(s.live.tile.Size*s.live.tile.Size) / float32(p.halves[Dynamic].capacity)
	}
	for _, l := range p.lamps {
		var word Word
		switch faces := len(l.faces); {
		case l.live.ready(faces) && l.base.held():
			word = pack(l.live.tile, l.lens, 1)
		case l.live.ready(faces):
			word = pack(l.live.tile, l.lens, l.live.strength)
		case l.base.ready(faces):
			word = pack(l.base.tile, l.lens, 1)
		}
		if count(&l.shadow); word != l.word {
			l.word, plan.Changed = word, append(plan.Changed, l.index)
		}
	}
	plan.Suns = slices.Grow(plan.Suns[:0], len(p.views))[:len(p.views)]
	for i, v := range p.views {
		plan.Suns[i] = plan.Suns[i][:0]
		for k := range v.suns {
			count(&v.suns[k].shadow)
			plan.Suns[i] = append(plan.Suns[i], v.suns[k].publish())
		}
	}
}

// publish keeps the projection of each cascade that still waits to be drawn.
func (s *sun) publish() Cascades {
	clear(s.drawn.faces[len(s.faces):])
	for i, f := range s.faces {
		if s.live.stale[i].empty() {
			s.drawn.faces[i] = cascade{Origin: f.origin, Right: f.right, Up: f.up, Depth: f.forward.Mul(-f.depthScale), Centre: s.centres[i]}
		}
	}
	if len(s.faces) == 0 || !s.live.ready(len(s.faces)) {
		return Cascades{}
	}
	s.drawn.Word = pack(s.live.tile, 0, s.live.strength)
	return s.drawn
}
