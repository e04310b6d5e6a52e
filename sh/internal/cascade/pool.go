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
	lookouts []*lookout
	hurried  bool
}

// Hurry makes the next [Pool.Follow] choose as if it had no past, fade nothing, and leave all probes to the sweeps.
func (p *Pool) Hurry() { p.hurried = true }

// Follow moves the cascades to some eyes. The fixed grids come finest first. It reports whether a new
// cascade has had all its turns, after which it may still lack bounces that only sweeps can add.
func (p *Pool) Follow(eyes []sh.Eye, scene *trace.Snapshot, fixed []sh.Grid) (grown bool) {
	p.attend(eyes, scene, fixed)
	for i := range p.Cascades {
		c := &p.Cascades[i]
		c.Scrolled, c.wanted = [3]int{}, false
	}
	for _, l := range p.lookouts {
		p.choose(l, false)
	}
	for i := range p.Cascades {
		if c := &p.Cascades[i]; c.Live {
			grown = p.advance(c) || grown
		}
	}
	for _, l := range p.lookouts {
		l.arriving = !p.choose(l, true) && l.arriving
	}
	for i := range p.Cascades {
		if c := &p.Cascades[i]; c.Live && p.hurried {
			c.brood, c.lit, c.fade, c.fresh = brood{}, true, fadeUpdates, false
		}
	}
	p.hurried = false
	return grown
}

// attend keeps a lookout for each of the first eyes.
func (p *Pool) attend(eyes []sh.Eye, scene *trace.Snapshot, fixed []sh.Grid) {
	kept := 0
	for _, eye := range eyes {
		at := p.find(eye.ID)
		if at >= 0 && at < kept || kept >= len(p.Cascades)/2 || !(eye.Position.LenSqr() <= math.MaxFloat32) {
			continue
		}
		if at < 0 {
			at, p.lookouts = len(p.lookouts), append(p.lookouts, &lookout{Eye: eye})
		}
		p.lookouts[kept], p.lookouts[at] = p.lookouts[at], p.lookouts[kept]
		p.lookouts[kept].follow(eye.Position, scene, fixed, p.hurried)
		kept++
	}
	p.lookouts = slices.Delete(p.lookouts, kept, len(p.lookouts))
}

func (p *Pool) find(eye uint64) int {
	return slices.IndexFunc(p.lookouts, func(l *lookout) bool { return l.ID == eye })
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
func (p *Pool) choose(l *lookout, start bool) (whole bool) {
	share, finest := min(levels, len(p.Cascades)/len(p.lookouts)), l.finest
	if share < levels {
		finest++ // the finest is the least missed
	}
	whole = true
	for level := finest; level < finest+share; level++ {
		c, least, rides := p.held(l.ID, level), raysToStart, l.rides(level, finest)
		if c != nil && !p.hurried {
			least = raysToStay
		}
		if !rides && l.gain(level) < least {
			continue
		}
		if c == nil && start {
			c = p.start(l.Eye, level)
		}
		if whole = whole && c != nil && c.fade == fadeUpdates; c != nil {
			c.wanted, c.Riding = true, rides
		}
		if !l.exceeds(level) {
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
		l := p.lookouts[at]
		if c.Riding = c.Riding && l.aboard; c.Riding && l.moved {
			c.carry(l.step)
		}
		c.scroll(l.Position)
	}
	switch c.lit = c.lit || c.unborn == 0; {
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
	return !slices.ContainsFunc(p.lookouts, func(l *lookout) bool { return l.arriving })
}
