package particles

import "github.com/go-gl/mathgl/mgl32"

// An Effect is an instance of a system at one moment. It holds no pointers. A [Clock] makes effects from commands. You
// can also fill one in yourself, if it has been spawning for its whole life.
type Effect struct {
	// System, ID, Offset and Rotation are those of its [Command].
	System   GUID
	ID       uint64
	Offset   mgl32.Vec3
	Rotation mgl32.Quat
	// Time is how long it has been playing, and SpawnTime how much of that it was spawning. Both are in seconds.
	Time, SpawnTime float64

	began   uint64           // the tick, which tells an effect from an earlier one of its ID
	jumped  uint64           // the tick of its last teleport
	resting bool             // its last tick of play was not spawning
	spells  [maxSpells]spell // the newest last
}

// A spell is an unbroken stretch of spawning, which began at the SpawnTime from. Within it, Time
// is SpawnTime + lag.
type spell struct{ from, lag float64 }

func (e *Effect) play(seconds float64, spawning bool) {
	if spawning && e.resting {
		copy(e.spells[:], e.spells[1:])
		e.spells[maxSpells-1] = spell{e.SpawnTime, e.Time - e.SpawnTime}
	}
	e.resting = !spawning
	e.Time += seconds
	if spawning {
		e.SpawnTime += seconds
	}
}

// spellEnd returns the SpawnTime that spell i reaches.
func (e *Effect) spellEnd(i int) float64 {
	if i == maxSpells-1 {
		return e.SpawnTime
	}
	return min(e.spells[i+1].from, e.SpawnTime)
}

// Interpolate appends to dst the effects of after, as they were the fraction f of the way from
// before. Both are results of [Clock.Tick]; ticks between them may have been skipped.
func Interpolate(dst, before, after []Effect, f float64) []Effect {
	first := len(dst)
	dst = append(dst, after...)
	for i := first; i < len(dst) && f < 1; i++ {
		e := &dst[i]
		for len(before) > 0 && before[0].ID < e.ID {
			before = before[1:]
		}
		if len(before) > 0 && before[0].ID == e.ID && before[0].began == e.began {
			e.rewind(&before[0], max(f, 0))
		}
	}
	return dst
}

func (e *Effect) rewind(before *Effect, f float64) {
	if before.jumped == e.jumped {
		at := poseOf(before).towards(poseOf(e), float32(f))
		e.Offset, e.Rotation = at.offset, at.rotation
	}
	e.Time = before.Time + (e.Time-before.Time)*f
	spawned := before.SpawnTime
	for i, s := range e.spells {
		if i == 0 || e.Time-s.lag >= s.from {
			spawned = max(spawned, min(e.Time-s.lag, e.spellEnd(i)))
		}
	}
	e.SpawnTime = spawned
}
