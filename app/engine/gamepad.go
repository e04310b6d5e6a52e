package engine

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxGamepads is how many pads can be in use at once.
const MaxGamepads = 8

// Button is a button of a [Gamepad], named by its place in the standard layout.
type Button uint8

// The buttons, in the order of the W3C's standard gamepad.
const (
	PadSouth Button = iota // A on an Xbox pad, the cross on a PlayStation's
	PadEast
	PadWest
	PadNorth
	PadLeftBumper
	PadRightBumper
	PadLeftTrigger // down once it is pulled half way
	PadRightTrigger
	PadBack
	PadStart
	PadLeftStick // pushed in
	PadRightStick
	PadUp
	PadDown
	PadLeft
	PadRight
	PadGuide
)

// GamepadAxes are a pad's sticks, from -1 to 1 with +X right and +Y up, and its triggers, from 0 to 1.
type GamepadAxes struct {
	LeftStick, RightStick     mgl32.Vec2
	LeftTrigger, RightTrigger float32
}

// Gamepad is the state of a pad, and what it did since the last tick. The zero value is no pad: it is at rest.
type Gamepad struct {
	// Connected says that there is a pad, and Name what it calls itself.
	Connected bool
	Name      string
	// DeadZone is how far a stick must lean before it counts. Set it in each tick, before reading the
	// sticks. Default: 0.15.
	DeadZone float32

	raw     GamepadAxes
	buttons buttons
}

const (
	usualDeadZone   = 0.15
	triggerDeadZone = 0.05
	// A trigger's button comes up lower than it goes down, so that a trembling finger presses it once.
	triggerDown, triggerUp = 0.5, 0.4
)

// Held reports whether a button is down, or went down since the last tick.
func (g *Gamepad) Held(b Button) bool { return g.buttons.held.has(Key(b)) || g.Pressed(b) }

// Pressed reports whether a button went down since the last tick.
func (g *Gamepad) Pressed(b Button) bool { return g.buttons.pressed.has(Key(b)) }

// Released reports whether a button came up since the last tick.
func (g *Gamepad) Released(b Button) bool { return g.buttons.released.has(Key(b)) }

// LeftStick is 0 in the dead zone, and from there grows to a length of 1. +X is right and +Y is up.
func (g *Gamepad) LeftStick() mgl32.Vec2 { return g.stick(g.raw.LeftStick) }

// RightStick is like [Gamepad.LeftStick].
func (g *Gamepad) RightStick() mgl32.Vec2 { return g.stick(g.raw.RightStick) }

// LeftTrigger is from 0, at rest, to 1.
func (g *Gamepad) LeftTrigger() float32 { return beyond(triggerDeadZone, g.raw.LeftTrigger) }

// RightTrigger is like [Gamepad.LeftTrigger].
func (g *Gamepad) RightTrigger() float32 { return beyond(triggerDeadZone, g.raw.RightTrigger) }

// Raw returns the axes with no dead zones.
func (g *Gamepad) Raw() GamepadAxes { return g.raw }

// The dead zone is round, so that it bends no direction towards an axis.
func (g *Gamepad) stick(raw mgl32.Vec2) mgl32.Vec2 {
	if lean := beyond(max(cmp.Or(g.DeadZone, usualDeadZone), 0), raw.Len()); lean > 0 {
		return raw.Mul(lean / raw.Len())
	}
	return mgl32.Vec2{}
}

func beyond(deadZone, value float32) float32 {
	if value = min(value, 1); value > deadZone {
		return (value - deadZone) / (1 - deadZone)
	}
	return 0
}

// Press puts a button down, and connects the pad. Like Release, Move and Disconnect, it is for a [Display], or a test.
func (g *Gamepad) Press(b Button) {
	g.Connected = true
	g.buttons.press(Key(b))
}

// Release lets a button up.
func (g *Gamepad) Release(b Button) { g.buttons.release(Key(b)) }

// Move sets the raw axes, presses or releases the trigger buttons to match, and connects the pad.
func (g *Gamepad) Move(axes GamepadAxes) {
	g.Connected, g.raw = true, axes
	g.pull(PadLeftTrigger, axes.LeftTrigger)
	g.pull(PadRightTrigger, axes.RightTrigger)
}

func (g *Gamepad) pull(trigger Button, by float32) {
	if by >= triggerDown {
		g.Press(trigger)
	} else if by < triggerUp {
		g.Release(trigger)
	}
}

// Disconnect unplugs the pad, which releases its buttons.
func (g *Gamepad) Disconnect() {
	g.buttons.released.join(g.buttons.held)
	*g = Gamepad{buttons: buttons{pressed: g.buttons.pressed, released: g.buttons.released}}
}

// AnyGamepad merges all pads into one, for a single-player game. Each axis takes the value that is furthest from rest.
func (in *Input) AnyGamepad() *Gamepad {
	var all Gamepad // The call is inlined, so this need not be on the heap.
	all.merge(&in.Gamepads)
	return &all
}

func (g *Gamepad) merge(pads *[MaxGamepads]Gamepad) {
	further := func(a, b mgl32.Vec2) mgl32.Vec2 {
		if b.Dot(b) > a.Dot(a) {
			return b
		}
		return a
	}
	for i := range pads {
		pad := &pads[i]
		g.Connected, g.Name, g.DeadZone = g.Connected || pad.Connected, cmp.Or(g.Name, pad.Name), max(g.DeadZone, pad.DeadZone)
		g.buttons.held.join(pad.buttons.held)
		g.buttons.remember(&pad.buttons)
		g.raw = GamepadAxes{
			further(g.raw.LeftStick, pad.raw.LeftStick), further(g.raw.RightStick, pad.raw.RightStick),
			max(g.raw.LeftTrigger, pad.raw.LeftTrigger), max(g.raw.RightTrigger, pad.raw.RightTrigger),
		}
	}
}
