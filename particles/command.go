package particles

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Command is what a game says of one effect at one tick. The effect lasts while it is named in
// every tick.
type Command struct {
	// System is the GUID of the [System] to play.
	System GUID
	// ID tells this effect from all others, and picks its random numbers.
	ID uint64
	// Offset and Rotation place the effect in the world. The zero Rotation is none.
	Offset   mgl32.Vec3
	Rotation mgl32.Quat
	// Teleport says that the effect did not pass between its last place and this one, so nothing is born on the way.
	Teleport bool
	// Playing lets time pass. Without it the effect is frozen.
	Playing bool
	// Spawning lets the emitters' schedules go on. Without it they wait, and the effect dies out.
	Spawning bool
	// Prewarm is the seconds that the effect has already played, spawning, when it is first named.
	Prewarm float32
}

// A Clock turns each tick's commands into effects, whose times are totals: a renderer that skips
// or repeats ticks then neither loses nor doubles a birth. It belongs on the game's side, which
// sees every tick. The zero value is ready to use.
type Clock struct {
	ticks   uint64
	effects []Effect // of the last tick, by ID
}

// Tick lets some seconds pass, and appends to dst an effect for each command, in order of ID.
func (c *Clock) Tick(dst []Effect, commands []Command, seconds float64) []Effect {
	c.ticks++
	first, at, ordered := len(dst), -1, true
	for k := range commands {
		command, found := &commands[k], false
		if at, found = c.find(command.ID, at+1); found && c.effects[at].System == command.System {
			dst = append(dst, c.effects[at])
		} else {
			start := float64(max(command.Prewarm, 0))
			dst = append(dst, Effect{System: command.System, ID: command.ID, Time: start, SpawnTime: start, began: c.ticks})
		}
		e := &dst[len(dst)-1]
		e.Offset, e.Rotation = command.Offset, command.Rotation
		if command.Teleport {
			e.jumped = c.ticks
		}
		if command.Playing && seconds > 0 {
			e.play(seconds, command.Spawning)
		}
		ordered = ordered && (k == 0 || commands[k-1].ID <= command.ID)
	}
	if !ordered {
		slices.SortStableFunc(dst[first:], func(a, b Effect) int { return cmp.Compare(a.ID, b.ID) })
	}
	c.effects = append(c.effects[:0], dst[first:]...)
	return dst
}

// find returns the first of the last tick's effects that has an id. Games mostly keep their order, so it tries a guess.
func (c *Clock) find(id uint64, guess int) (int, bool) {
	if guess < len(c.effects) && c.effects[guess].ID == id && (guess == 0 || c.effects[guess-1].ID != id) {
		return guess, true
	}
	return slices.BinarySearchFunc(c.effects, id, compareID)
}

func compareID(e Effect, id uint64) int { return cmp.Compare(e.ID, id) }
