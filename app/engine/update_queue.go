package engine

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sconce3d/sconce/app/internal/render/command"
)

// updates passes new contents on, to the renderer with their tick and to queries at once.
type updates struct {
	mutex     sync.Mutex
	asked     *command.Updates   // in this tick, or nil
	sent      []*command.Updates // that the renderer has yet to take, oldest first
	queried   command.Updates
	unqueried atomic.Bool // that has something
}

// updateBacklog is how many ticks' contents wait for the renderer. Older ones give way, so a stall piles nothing up.
const updateBacklog = 4

func (u *updates) put(set func(*command.Updates)) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.asked == nil {
		u.asked = &command.Updates{}
	}
	set(u.asked)
	set(&u.queried)
	u.unqueried.Store(true)
}

// endTick returns what to send with the tick, or nil.
func (u *updates) endTick() event {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	batch := u.asked
	if u.queried.Sweep(); batch == nil {
		return nil
	}
	if u.asked, u.sent = nil, append(u.sent, batch); len(u.sent) > updateBacklog {
		u.sent[0].Merge(u.sent[1])
		*u.sent[1], *u.sent[0] = *u.sent[0], command.Updates{}
		u.sent = slices.Delete(u.sent, 0, 1)
	}
	return func(p *presenter) error {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		p.updates.Merge(batch)
		*batch = command.Updates{}
		u.sent = slices.DeleteFunc(u.sent, func(other *command.Updates) bool { return other == batch })
		return nil
	}
}

func (u *updates) forQueries() (taken command.Updates) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	taken, u.queried = u.queried, taken
	u.unqueried.Store(false)
	return taken
}

// update comes before each frame.
func (p *presenter) update() error {
	taken := p.updates
	p.updates = command.Updates{}
	return p.renderer.Update(taken)
}
