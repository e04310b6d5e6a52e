package engine

import "github.com/go-gl/mathgl/mgl32"

// MaxTouches is how many fingers are followed at once.
const MaxTouches = 10

// Touch is a finger on the screen, and what it did since the last tick. The zero value is none.
type Touch struct {
	// Down says that it is on the screen now. A tap may be Pressed and Released in one tick.
	Down, Pressed, Released bool
	// Position is in points from the screen's top left, and Motion is how far it has moved.
	Position, Motion mgl32.Vec2
}

// Press puts the finger down. Like Move and Release, it is for a [Display], or a test.
func (t *Touch) Press(at mgl32.Vec2) { t.Down, t.Pressed, t.Position = true, true, at }

// Move slides the finger to a place.
func (t *Touch) Move(to mgl32.Vec2) { t.Position, t.Motion = to, t.Motion.Add(to.Sub(t.Position)) }

// Release lifts the finger.
func (t *Touch) Release() { t.Down, t.Released = false, t.Released || t.Down }

func (t *Touch) remember(earlier *Touch) {
	t.Pressed, t.Released, t.Motion = t.Pressed || earlier.Pressed, t.Released || earlier.Released, t.Motion.Add(earlier.Motion)
}

func (t *Touch) forget() { *t = Touch{Down: t.Down, Position: t.Position} }
