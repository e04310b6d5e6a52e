package viewer

import (
	"fmt"

	"github.com/sconce3d/sconce/app/engine"
)

// The sign waits so that it does not flash, and lingers so that it does not blink between slow frames.
const signAfter, signLingers = 0.3, 3

// refining is the sign that the indirect light is still converging. It goes once that has stopped
// getting closer, as under a light that never rests.
type refining struct {
	best             float32
	began, advancing float64
}

func (r *refining) follow(share float32, now float64) (shown bool) {
	if share >= 1 {
		*r = refining{began: now, advancing: now}
		return false
	}
	if share > r.best {
		r.best, r.advancing = share, now
	}
	return now-r.began > signAfter && now-r.advancing < signLingers
}

func (r *refining) paint(t *engine.Tick, b brush) {
	if r.follow(t.Stats().GI, t.Time) {
		b.opacity = 0.75
		paintChip(b, label(fmt.Sprintf("Refining light %d%%", int(100*r.best)), muted))
	}
}
