package viewer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// How the controls feel.
const (
	orbitPerPoint  = 0.006 // radians
	lookPerPoint   = 0.003
	orbitPerSecond = 1.6
	zoomPerNotch   = 0.15
	zoomPerSecond  = 1.5
	flyPerSecond   = 0.8 // distances to the pivot
	hurry          = 4

	// The camera lags behind the mouse and the keys by these seconds, which hides their steps.
	dragLag, glideLag = 0.025, 0.07
)

// moves is what the user asks of the camera.
type moves struct {
	orbit, look mgl32.Vec2 // yaw and pitch
	pan         mgl32.Vec2 // in heights of the screen
	fly         mgl32.Vec3 // right, up and back, in distances to the pivot
	// zoom brings the camera nearer the pivot, and reach puts the pivot further off, by a power of e.
	zoom, reach float32
}

func readMoves(in *engine.Input, seconds float32) (m moves) {
	// The mouse may have moved between the last tick and the button's release.
	dragging := func(button engine.Key) bool { return in.Held(button) || in.Released(button) }
	switch {
	case dragging(engine.MouseRight):
		m.look = in.Motion.Mul(-lookPerPoint)
	case dragging(engine.MouseMiddle), dragging(engine.MouseLeft) && in.Held(engine.KeyShift):
		m.pan = mgl32.Vec2{-in.Motion[0], in.Motion[1]}.Mul(1 / max(in.Points()[1], 1))
	case dragging(engine.MouseLeft):
		m.orbit = in.Motion.Mul(-orbitPerPoint)
	}
	if in.Held(engine.MouseRight) {
		m.reach = in.Scroll[1] * zoomPerNotch
	} else {
		m.zoom = in.Scroll[1] * zoomPerNotch
	}
	m.pinch(in)
	m.zoom += in.Axis('-', '=') * zoomPerSecond * seconds
	m.orbit = m.orbit.Add(mgl32.Vec2{in.Axis(engine.KeyLeft, engine.KeyRight), in.Axis(engine.KeyUp, engine.KeyDown)}.Mul(orbitPerSecond * seconds))
	if heading := (mgl32.Vec3{in.Axis('A', 'D'), in.Axis('Q', 'E'), in.Axis('W', 'S')}); heading != (mgl32.Vec3{}) {
		if m.fly = heading.Normalize().Mul(flyPerSecond * seconds); in.Held(engine.KeyShift) {
			m.fly = m.fly.Mul(hurry)
		}
	}
	return m
}

// pinch zooms as two fingers spread, and pans as they slide. One finger is the mouse.
func (m *moves) pinch(in *engine.Input) {
	var down []engine.Touch
	for _, touch := range in.Touches {
		if touch.Down {
			down = append(down, touch)
		}
	}
	if len(down) != 2 {
		return
	}
	a, b := down[0], down[1]
	apart, slide := a.Position.Sub(b.Position), a.Motion.Add(b.Motion).Mul(0.5/max(in.Points()[1], 1))
	before := apart.Sub(a.Motion.Sub(b.Motion))
	m.zoom += float32(math.Log(float64(max(apart.Len(), 1) / max(before.Len(), 1))))
	m.pan = m.pan.Add(mgl32.Vec2{-slide[0], slide[1]})
}

// ease adds what is asked to the moves that are owed, and takes off the part that is due in some seconds.
func (m *moves) ease(asked moves, seconds float32) (due moves) {
	drag, glide := 1-exp(-seconds/dragLag), 1-exp(-seconds/glideLag)
	pay := func(owed *float32, asked, share float32) (due float32) {
		if *owed += asked; mgl32.Abs(*owed) < 1e-5 {
			share = 1 // so that the camera comes to rest
		}
		due = *owed * share
		*owed -= due
		return due
	}
	for i := range 2 {
		due.orbit[i], due.look[i], due.pan[i] = pay(&m.orbit[i], asked.orbit[i], drag), pay(&m.look[i], asked.look[i], drag), pay(&m.pan[i], asked.pan[i], drag)
	}
	for i := range 3 {
		due.fly[i] = pay(&m.fly[i], asked.fly[i], glide)
	}
	due.zoom, due.reach = pay(&m.zoom, asked.zoom, glide), pay(&m.reach, asked.reach, glide)
	return due
}
