package cascade

import (
	"math"
	"slices"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/trace"
)

// Pool shares a fixed number of cascades among eyes. An eye gets those that would light its
// surroundings better than the fixed grids do, which in a small scene is none.
type Pool struct {
	Cascades []Cascade
	eyes     []*surroundings
	hurried  bool
}

// Hurry makes the next [Pool.Follow] choose cascades afresh, with no fading and no warm-up.
func (p *Pool) Hurry() { p.hurried = true }

// Follow moves the cascades to some eyes. The fixed grids come finest first. It reports whether a new cascade has
// finished warming up, after which it may still lack bounces that only sweeps can add.
func (p *Pool) Follow(eyes []sh.Eye, scene *trace.Snapshot, fixed []sh.Grid) (grown bool) {
	p.trackEyes(eyes, scene, fixed)
	for i := range p.Cascades {
		c := &p.Cascades[i]
		c.Scrolled, c.wanted = [3]int{}, false
	}
	for _, s := range p.eyes {
		p.choose(s, false)
	}
	for i := range p.Cascades {
		if c := &p.Cascades[i]; c.Live {
			grown = p.advance(c) || grown
		}
	}
	for _, s := range p.eyes {
		s.arriving = !p.choose(s, true) && s.arriving
	}
	for i := range p.Cascades {
		if c := &p.Cascades[i]; c.Live && p.hurried {
			c.warmUp, c.lit, c.fade, c.fresh = warmUp{}, true, fadeUpdates, false
		}
	}
	p.hurried = false
	return grown
}

// trackEyes samples the surroundings of as many eyes as the pool can serve, and forgets the others.
func (p *Pool) trackEyes(eyes []sh.Eye, scene *trace.Snapshot, fixed []sh.Grid) {
	kept := 0
	for _, eye := range eyes {
		at := p.find(eye.ID)
		if at >= 0 && at < kept || kept >= len(p.Cascades)/2 || !(eye.Position.LenSqr() <= math.MaxFloat32) {
			continue
		}
		if at < 0 {
			at, p.eyes = len(p.eyes), append(p.eyes, &surroundings{Eye: eye})
		}
		p.eyes[kept], p.eyes[at] = p.eyes[at], p.eyes[kept]
		p.eyes[kept].follow(eye.Position, scene, fixed, p.hurried)
		kept++
	}
	p.eyes = slices.Delete(p.eyes, kept, len(p.eyes))
}

func (p *Pool) find(eye uint64) int {
	return slices.IndexFunc(p.eyes, func(s *surroundings) bool { return s.ID == eye })
}

// held returns an eye's cascade of a level, or else nil.
func (p *Pool) held(eye uint64, level int) *Cascade {
	for i := range p.Cascades {
		if c := &p.Cascades[i]; c.Live && c.eye == eye && c.level == level {
			return c
		}
	}
	return nil
}

// choose marks the cascades that an eye wants, and may start those that it lacks. It reports whether all have faded in.
func (p *Pool) choose(s *surroundings, start bool) (whole bool) {
	share, finest := min(levels, len(p.Cascades)/len(p.eyes)), s.finest
	if share < levels {
		finest++ // the finest is the least missed
	}
	whole = true
	for level := finest; level < finest+share; level++ {
		c, least, rides := p.held(s.ID, level), raysToStart, s.rides(level, finest)
		if c != nil && !p.hurried {
			least = raysToStay
		}
		if !rides && s.gain(level) < least {
			continue
		}
		if c == nil && start {
			c = p.start(s.Eye, level)
		}
		if whole = whole && c != nil && c.fade == fadeUpdates; c != nil {
			c.wanted, c.Riding = true, rides
		}
		if !s.exceeds(level) {
			break
		}
	}
	return whole
}

// start returns nil if all cascades are in use. One is then fading out.
func (p *Pool) start(eye sh.Eye, level int) *Cascade {
	for i := range p.Cascades {
		if c := &p.Cascades[i]; !c.Live {
			c.start(eye, level)
			return c
		}
	}
	return nil
}

// advance moves a cascade with its eye, and fades it in or out.
func (p *Pool) advance(c *Cascade) (grown bool) {
	if at := p.find(c.eye); at >= 0 {
		s := p.eyes[at]
		if c.Riding = c.Riding && s.aboard; c.Riding && s.moved {
			c.carry(s.step)
		}
		c.scroll(s.Position)
	}
	switch c.lit = c.lit || c.unlit == 0; {
	case !c.wanted:
		c.fade--
		c.Live = c.fade > 0 && !p.hurried
	case c.lit:
		c.fade = min(c.fade+1, fadeUpdates)
	}
	grown = c.fresh && c.young == 0
	c.fresh = c.fresh && !grown
	return grown
}

// Busy reports whether a cascade has young probes, or is fading.
func (p *Pool) Busy() bool {
	for i := range p.Cascades {
		if c := &p.Cascades[i]; c.Live && (c.young > 0 || c.fresh || c.fade < fadeUpdates || !c.wanted) {
			return true
		}
	}
	return false
}

// Arrived reports whether every eye has had all its cascades since it last jumped.
func (p *Pool) Arrived() bool {
	return !slices.ContainsFunc(p.eyes, func(s *surroundings) bool { return s.arriving })
}
