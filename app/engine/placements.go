package engine

import (
	"slices"
	"sync"
)

// placements lists the still things, so that a game's first query finds them. Only from then on does it note changes.
type placements struct {
	mutex   sync.Mutex
	all     []*Placement
	watched bool
	changed []*Placement
	brief   int // how many of those have come and gone
}

func (p *placements) add(placed *Placement) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if placed.index, p.all = len(p.all), append(p.all, placed); p.watched {
		p.changed = append(p.changed, placed)
	}
}

func (p *placements) remove(placed *Placement) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := len(p.all) - 1
	if placed.index > last || p.all[placed.index] != placed {
		return
	}
	p.all[last].index, p.all[placed.index] = placed.index, p.all[last]
	p.all = slices.Delete(p.all, last, last+1)
	switch placed.removed.Store(true); {
	case placed.noticed:
		p.changed = append(p.changed, placed)
	case p.watched: // the list must not grow for ever in a game that has ceased to query
		if p.brief++; p.brief > len(p.changed)/2 {
			p.changed, p.brief = slices.DeleteFunc(p.changed, func(c *Placement) bool { return c.removed.Load() && !c.noticed }), 0
		}
	}
}

// changes returns what has been added or removed since the last call.
func (p *placements) changes() (changed []*Placement) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if changed = p.changed; !p.watched {
		changed = slices.Clone(p.all)
	}
	for _, placed := range changed {
		placed.noticed = true
	}
	p.watched, p.changed, p.brief = true, nil, 0
	return changed
}
