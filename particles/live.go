package particles

import "github.com/sconce3d/sconce/gpu/span"

// A Live is one running emitter of one effect, with its range of the pool's slots. The pointer and the fields stay the
// same from the Update that starts it to the one that ends it. Do not modify them.
type Live struct {
	// ID and System are its effect's, and Index is its place among the system's emitters.
	ID     uint64
	System GUID
	Index  int
	// Emitter is the description, with defaults filled in. All instances of the system share the pointer.
	Emitter *Emitter
	// Kind is a small number that stands for Emitter in WGSL. It is used again once the system has
	// been replaced or removed.
	Kind int
	// First and Count are its slots. Count is the emitter's Capacity.
	First, Count int

	kind   *kind
	pages  span.Span
	record int
	ended  bool

	placed    bool // the fields below, and its particles, are those of its instance's time
	born      uint64
	lastBirth float64
	active    bool
	changed   bool
	trail     trail
}

// Ended reports whether the emitter's storage has gone back to the pool.
func (l *Live) Ended() bool { return l.ended }

// Active reports whether any of its particles may be alive. If not, there is nothing to draw.
func (l *Live) Active() bool { return l.active && !l.ended }

// Changed reports whether the last Update may have moved, spawned or removed any of its particles, in view or not. If
// so, cached shadows that touch its old or new bounds are out of date.
func (l *Live) Changed() bool { return l.changed }
