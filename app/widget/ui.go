package widget

import "github.com/sconce3d/sconce/app/engine"

// UI remembers what the user is doing with some widgets. The zero value works. It belongs to the game's goroutine.
type UI struct {
	// Theme defaults to [Dark].
	Theme Theme
	// Navigate lets the arrow keys and gamepads move the focus between widgets. Enter or the south button presses the
	// focused one.
	Navigate bool
	// Drawn, if not nil, is called for each visible text, tooltip and id, so that a test can find what to click.
	Drawn func(name string, box Box)
	// Tick is the one that is being drawn.
	Tick *engine.Tick

	clip  Box
	inert bool
	// keysTaken says that a field, a menu or a dialog had the keyboard when the tick began.
	keysTaken bool
	pointer
	focus   focus
	slide   slide
	editing *editing
	popup   *popup
	dialog  *dialog
	tip     tip
	scrolls map[string]float32
	picker  pickerImages
}

// Frame calls draw, which makes the tick's widgets, and then draws any menu, dialog or tip over them. It sets the cursor's shape.
func (ui *UI) Frame(t *engine.Tick, draw func()) {
	if ui.Theme == (Theme{}) {
		ui.Theme = Dark()
	}
	ui.Tick, t.CursorShape = t, engine.CursorArrow
	ui.clip, ui.keysTaken = ui.Screen(), ui.Busy()
	ui.pointer.begin(t)
	ui.beginEditing()
	ui.beginFocus()
	ui.inert = ui.popup != nil || ui.dialog != nil
	shown := ui.popup
	draw()
	ui.inert = false
	ui.drawPopup(shown)
	ui.drawDialog()
	ui.drawTip()
	ui.endEditing()
	ui.pointer.end(t)
}

// Screen returns the box of the whole screen.
func (ui *UI) Screen() Box {
	size := ui.Tick.Input.Points()
	return Box{W: size[0], H: size[1]}
}

// Busy reports whether text is being typed, or a menu or a dialog is open.
func (ui *UI) Busy() bool { return ui.editing != nil || ui.popup != nil || ui.dialog != nil }

// Keystrokes returns this tick's keystrokes that no widget has consumed.
func (ui *UI) Keystrokes() []engine.Keystroke {
	if ui.keysTaken {
		return nil
	}
	return ui.Tick.Input.Keystrokes()
}

// Clip calls draw, whose widgets show and can be touched only inside a box.
func (ui *UI) Clip(box Box, draw func()) {
	defer func(outer Box) { ui.clip = outer }(ui.clip)
	ui.clip = ui.clip.Within(box)
	ui.Tick.Clip(box.Min(), box.Size(), draw)
}

// Inert calls draw. If inert is true, its widgets ignore input.
func (ui *UI) Inert(inert bool, draw func()) {
	defer func(outer bool) { ui.inert = outer }(ui.inert)
	ui.inert = ui.inert || inert
	draw()
}

// Shows reports whether any part of a box is inside the current clip rectangle.
func (ui *UI) Shows(box Box) bool { return box.Touches(ui.clip) }

// Name reports something that the game draws itself to [UI.Drawn].
func (ui *UI) Name(name string, box Box) {
	if ui.Drawn != nil && ui.Shows(box) {
		ui.Drawn(name, box)
	}
}
