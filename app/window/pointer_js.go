//go:build !headless

package window

import (
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// mouseButtons are in the order of the bits of MouseEvent.buttons.
var mouseButtons = [...]engine.Key{engine.MouseLeft, engine.MouseRight, engine.MouseMiddle}

// notch is what browsers commonly scroll for one, by WheelEvent.deltaMode: in pixels, lines or pages.
var notch = [...]float32{100, 3, 1}

func vector(event js.Value, name string) mgl32.Vec2 {
	return mgl32.Vec2{float32(event.Get(name + "X").Float()), float32(event.Get(name + "Y").Float())}
}

func (c *canvas) followPointers() {
	var last mgl32.Vec2
	tracked := false // whether the cursor's next place follows on from the last
	for _, kind := range [...]string{"pointerdown", "pointermove", "pointerup", "pointercancel"} {
		c.listen(c.element, kind, func(event js.Value) {
			at, locked := vector(event, "offset"), c.is("pointerLockElement")
			if kind == "pointerdown" && !locked {
				c.focus()
				c.element.Call("setPointerCapture", event.Get("pointerId")) // a drag goes on outside the canvas
			}
			if event.Get("pointerType").String() == "touch" {
				id := event.Get("pointerId").Int()
				c.report(func(in *engine.Input) { c.fingers.follow(in, kind, id, at) })
			} else {
				var motion mgl32.Vec2
				if locked {
					motion = vector(event, "movement")
				} else if tracked {
					motion = at.Sub(last)
				}
				last, tracked = at, !locked
				c.report(func(in *engine.Input) { in.Cursor, in.Motion = at, in.Motion.Add(motion) })
				c.setButtons(event.Get("buttons").Int())
			}
			if kind != "pointermove" {
				c.claim()
			}
		})
	}
	c.listen(c.element, "pointerleave", func(js.Value) { tracked = false })
	c.listen(c.element, "blur", func(js.Value) { c.setButtons(0) })
	c.listen(document, "pointerlockchange", func(js.Value) { c.Apply(c.applied) }) // it may come when no longer wanted
	c.listen(document, "fullscreenchange", func(js.Value) { c.widening = false })
	c.listen(c.element, "wheel", func(event js.Value) {
		event.Call("preventDefault")
		by := vector(event, "delta").Mul(1 / notch[event.Get("deltaMode").Int()])
		c.report(func(in *engine.Input) { in.Scroll = in.Scroll.Add(mgl32.Vec2{by[0], -by[1]}) })
	})
	// No menu for the right button, and no scrolling or pasting for the middle one.
	for _, kind := range [...]string{"contextmenu", "mousedown"} {
		c.listen(c.element, kind, func(event js.Value) { event.Call("preventDefault") })
	}
}

// setButtons takes them all at once, since only the first to go down has an event of its own.
func (c *canvas) setButtons(now int) {
	for bit, key := range mouseButtons {
		switch was, is := c.buttons>>bit&1, now>>bit&1; {
		case is > was:
			c.report(func(in *engine.Input) { in.Press(key) })
		case is < was:
			c.report(func(in *engine.Input) { in.Release(key) })
		}
	}
	c.buttons = now
}

// fingers gives each finger a place in [engine.Input.Touches]. One that is alone also works the mouse.
type fingers struct {
	ids   [engine.MaxTouches]int
	mouse bool // by the finger in the first place
}

func (f *fingers) follow(in *engine.Input, kind string, id int, at mgl32.Vec2) {
	if kind == "pointerdown" {
		f.press(in, id, at)
		return
	}
	for place := range in.Touches {
		touch := &in.Touches[place]
		if !touch.Down || f.ids[place] != id {
			continue
		}
		if kind != "pointermove" {
			touch.Release()
			f.releaseMouse(in)
			return
		}
		if f.mouse {
			in.Cursor, in.Motion = at, in.Motion.Add(at.Sub(touch.Position))
		}
		touch.Move(at)
	}
}

func (f *fingers) press(in *engine.Input, id int, at mgl32.Vec2) {
	free, alone := -1, true
	for place := range in.Touches {
		if in.Touches[place].Down {
			alone = false
		} else if free < 0 {
			free = place
		}
	}
	if free >= 0 {
		f.ids[free] = id
		in.Touches[free].Press(at)
	}
	if f.releaseMouse(in); alone {
		f.mouse, in.Cursor = true, at
		in.Press(engine.MouseLeft)
	}
}

func (f *fingers) releaseMouse(in *engine.Input) {
	if f.mouse {
		f.mouse = false
		in.Release(engine.MouseLeft)
	}
}
