package particles

// trailParts is how many boxes a trail is kept in. Each but the newest covers an equal share of a lifetime.
const trailParts = 5

// A trail is the places from which an emitter has launched its live particles.
type trail struct {
	parts [trailParts]box
	used  [trailParts]bool
	era   int64 // the newest part's number
	// The launch box at the last pose, and with only its rotation.
	placed, turned box
}

func newTrail(k *kind, at *pose) trail {
	turned := k.reach.launch.turned(&at.rotation)
	return trail{placed: turned.moved(&at.offset), turned: turned}
}

func (t *trail) follow(k *kind, s *stride, births bool) {
	before := t.placed
	if s.turned {
		t.turned = k.reach.launch.turned(&s.to.rotation)
	}
	if s.moved {
		if t.placed = t.turned.moved(&s.to.offset); s.from.is(s.to) {
			before = t.placed // a teleport
		}
	}
	if k.Local {
		return
	}
	era := max(int64(s.time*k.erasPerSecond), 0)
	for t.era = max(t.era, era-trailParts); t.era < era; t.era++ {
		t.used[(t.era+1)%trailParts] = false
	}
	if !births {
		return
	}
	// A point that turns between two poses stays within its chord's length of the chord.
	swept, i := before.union(t.placed).grown(s.chord*k.reach.launchRadius), era%trailParts
	if t.used[i] {
		swept = swept.union(t.parts[i])
	}
	t.parts[i], t.used[i] = swept, true
}

func (t *trail) box() box {
	all, found := t.placed, false
	for i := range t.parts {
		if t.used[i] {
			part := t.parts[i]
			if found {
				part = part.union(all)
			}
			all, found = part, true
		}
	}
	return all
}
