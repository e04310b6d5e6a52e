package widget

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// Touch is what the mouse does to a box in one tick.
type Touch struct {
	// Hover is true if the mouse is over the box, and is not dragging something else.
	Hover bool
	// After a press in the box, Held is true until the button is released, even outside the box. All three may be true
	// in one tick.
	Pressed, Held, Released bool
	// Dragged is true once the mouse has moved a little since the press. A release without a drag sets Clicked, and
	// Double for a double click.
	Dragged, Clicked, Double bool
	// Button is the one that was pressed, and From is where.
	Button engine.Key
	From   mgl32.Vec2
}

// Left reports whether the left button is held.
func (t Touch) Left() bool { return t.Held && t.Button == engine.MouseLeft }

// Click reports whether a button has been clicked.
func (t Touch) Click(button engine.Key) bool { return t.Clicked && t.Button == button }

const (
	dragPoints    = 4
	doubleSeconds = 0.4
)

// pointer follows one press at a time.
type pointer struct {
	button          engine.Key // 0 if none is down
	from            mgl32.Vec2
	fresh, dragged  bool
	holder          string
	wheeled, second bool
	lastPress       float64
}

func (p *pointer) begin(t *engine.Tick) {
	in := &t.Input
	p.fresh, p.wheeled = false, false
	for _, button := range [...]engine.Key{engine.MouseLeft, engine.MouseRight, engine.MouseMiddle} {
		if in.Pressed(button) && (p.button == 0 || p.button == button) {
			second := !p.second && p.lastPress > 0 && t.Time-p.lastPress < doubleSeconds && in.PressedAt.Sub(p.from).Len() < dragPoints
			*p = pointer{button: button, from: in.PressedAt, fresh: true, second: second, lastPress: t.Time}
		}
	}
	p.dragged = p.dragged || p.button != 0 && in.Cursor.Sub(p.from).Len() >= dragPoints
}

func (p *pointer) lifted(t *engine.Tick) bool {
	return t.Input.Released(p.button) || !t.Input.Held(p.button)
}

func (p *pointer) end(t *engine.Tick) {
	if p.button != 0 && p.lifted(t) {
		p.button, p.holder = 0, ""
	}
}

// Holding reports whether a mouse button is down, and stays so after this tick.
func (ui *UI) Holding() bool { return ui.button != 0 && !ui.lifted(ui.Tick) }

// Hover reports whether the mouse is over the visible part of a box, even while it drags something else.
func (ui *UI) Hover(box Box) bool {
	return !ui.inert && box.Within(ui.clip).Contains(ui.Tick.Input.Cursor)
}

// Touch returns the mouse's interaction with a box, for building your own widgets. If boxes overlap, the first to call
// Touch gets the press.
func (ui *UI) Touch(box Box, id string) Touch {
	ui.Name(id, box)
	over := ui.Hover(box)
	if ui.fresh && ui.holder == "" && !ui.inert && box.Within(ui.clip).Contains(ui.from) {
		ui.holder = id
	}
	if ui.holder != id || ui.button == 0 {
		return Touch{Hover: over && ui.button == 0}
	}
	t := Touch{Hover: over, Pressed: ui.fresh, Held: true, Released: ui.lifted(ui.Tick), Dragged: ui.dragged, Button: ui.button, From: ui.from}
	t.Clicked = t.Released && !t.Dragged
	t.Double = t.Clicked && ui.second
	return t
}

// Wheel returns the notches that the wheel has turned over a box. Only the first to ask gets them.
func (ui *UI) Wheel(box Box) (notches mgl32.Vec2) {
	if !ui.wheeled && ui.Hover(box) {
		ui.wheeled, notches = true, ui.Tick.Input.Scroll
	}
	return notches
}
