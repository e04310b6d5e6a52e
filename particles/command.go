package particles

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Command is the game's state for one effect, which is one instance of a system, in one tick. The effect ends in the
// first tick that has no command for it.
type Command struct {
	// System is the GUID of the [System] to play.
	System GUID
	// ID identifies the effect across ticks, and seeds its random numbers.
	ID uint64
	// Offset and Rotation place the effect in the world. The zero Rotation is none.
	Offset   mgl32.Vec3
	Rotation mgl32.Quat
	// Teleport means that the effect jumped here, so no particles spawn along the way from its last position.
	Teleport bool
	// Playing lets time pass. Without it the effect is frozen.
	Playing bool
	// Spawning lets the emitters spawn. Without it their schedules pause, and the effect dies out.
	Spawning bool
	// Prewarm starts a new effect as if it had already been playing and spawning for this many seconds.
	Prewarm float32
}

// A Clock turns each tick's commands into effects with accumulated times, so a renderer that skips or repeats ticks
// still spawns every particle exactly once. Keep it on the game's side, which sees every tick. The zero value is ready
// to use.
type Clock struct {
	ticks   uint64
	effects []Effect // of the last tick, by ID
}

// Tick advances the clock by seconds, and appends to dst an effect for each command, in order of ID.
func (c *Clock) Tick(dst []Effect, commands []Command, seconds float64) []Effect {
	c.ticks++
	first, at, ordered := len(dst), -1, true
	dst = slices.Grow(dst, len(commands))[:first+len(commands)]
	for k := range commands {
		command, found := &commands[k], false
		e := &dst[first+k]
		if at, found = c.find(command.ID, at+1); found && c.effects[at].System == command.System {
			*e = c.effects[at]
		} else {
			start := float64(max(command.Prewarm, 0))
			*e = Effect{System: command.System, ID: command.ID, Time: start, SpawnTime: start, began: c.ticks}
		}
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
