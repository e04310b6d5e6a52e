package widget

import (
	"slices"

	"github.com/sconce3d/sconce/app/engine"
)

// focus is the widget that keys and pads act on.
type focus struct {
	id string
	// order has this tick's widgets so far, and typed those of them that take text.
	order, typed []string
	press        bool
	nudge        float64
}

func (ui *UI) beginFocus() {
	f := &ui.focus
	f.press, f.nudge = false, 0
	if ui.Navigate && ui.editing == nil && ui.popup == nil && len(f.order) > 0 {
		at, asks := slices.Index(f.order, f.id), ui.asks
		switch {
		case asks(engine.KeyDown, engine.PadDown):
			f.id = f.order[(at+1)%len(f.order)]
		case asks(engine.KeyUp, engine.PadUp):
			f.id = f.order[(max(at, 0)+len(f.order)-1)%len(f.order)]
		case asks(engine.KeyLeft, engine.PadLeft):
			f.nudge = -1
		case asks(engine.KeyRight, engine.PadRight):
			f.nudge = 1
		case ui.fresh:
			f.id = ""
		}
		f.press = asks(engine.KeyEnter, engine.PadSouth)
	}
	f.order, f.typed = f.order[:0], f.typed[:0]
}

// asks reports whether a key has been struck, or a button of any pad pressed.
func (ui *UI) asks(key engine.Key, button engine.Button) bool {
	pad := ui.Tick.Input.AnyGamepad()
	return pad.Pressed(button) || slices.ContainsFunc(ui.Tick.Input.Keystrokes(), func(s engine.Keystroke) bool { return s.Key == key })
}

// focused adds a widget to the order of navigation. If it has the focus, it draws a ring around it and returns true.
func (ui *UI) focused(box Box, id string) bool {
	if !ui.Navigate || ui.inert {
		return false
	}
	if ui.focus.order = append(ui.focus.order, id); ui.focus.id != id {
		return false
	}
	ui.Fill(box.Inset(-2, -2), ui.Theme.Accent, ui.Theme.Radius+2)
	return true
}

// pressed makes a box act as a button.
func (ui *UI) pressed(box Box, id string) (pressed, hover bool) {
	touch := ui.Touch(box, id)
	return ui.focused(box, id) && ui.focus.press || touch.Left() && touch.Released && touch.Hover, touch.Hover
}
