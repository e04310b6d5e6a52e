package widget

import (
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
)

func (ui *UI) face(box Box, hover bool) {
	fill := ui.Theme.Raised
	if hover {
		fill = ui.Theme.Hover
	}
	ui.Fill(box, fill, ui.Theme.Radius)
}

// split parts a label from what only tells its id from another's, as in "Buy##sword".
func split(label string) string {
	shown, _, _ := strings.Cut(label, "##")
	return shown
}

// Button draws a button, and reports whether it was pressed. The label is also its id. Text from "##" on is hidden, so
// that equal labels can have different ids.
func (ui *UI) Button(box Box, label string) bool {
	pressed, hover := ui.pressed(box, label)
	ui.face(box, hover)
	ui.Text(box.Inset(2, 0), split(label), ui.Theme.Text, 0.5)
	return pressed
}

// Checkbox draws a checkbox, and calls set when it is toggled. The label works as in [UI.Button].
func (ui *UI) Checkbox(box Box, label string, on bool, set func(bool)) {
	side, theme := ui.Theme.TextSize+3, &ui.Theme
	mark := Box{box.X, box.Y + (box.H-side)/2, side, side}
	touch := ui.Touch(box, label)
	if ui.focused(mark, label) && ui.focus.press || touch.Click(engine.MouseLeft) {
		set(!on)
	}
	if ui.face(mark, touch.Hover); on {
		ui.Fill(mark, theme.Accent, theme.Radius)
		ui.Stroke(theme.Well, side/8, mark.At(0.26, 0.53), mark.At(0.44, 0.7), mark.At(0.75, 0.32))
	} else {
		ui.Fill(mark.Inset(1, 1), theme.Well, theme.Radius-1)
	}
	box.CutLeft(side + theme.padding())
	ui.Label(box, split(label), theme.Text)
}

// Dropdown draws a closed drop-down list with the text shown, and reports whether it was pressed. If so, open a [Menu].
func (ui *UI) Dropdown(box Box, id, shown string) bool {
	pressed, hover := ui.pressed(box, id)
	ui.face(box, hover)
	arrow := box.CutRight(box.H).Centred(ui.Theme.TextSize*0.55, ui.Theme.TextSize*0.28)
	ui.Stroke(ui.Theme.Dim, 1.3, arrow.At(0, 0), arrow.At(0.5, 1), arrow.At(1, 0))
	box.CutLeft(ui.Theme.padding())
	ui.Label(box, shown, ui.Theme.Text)
	return pressed
}

// Choice draws a drop-down list of words, and calls set with the one that the user picks.
func (ui *UI) Choice(box Box, id, chosen string, words []string, set func(string)) {
	if ui.Dropdown(box, id, chosen) {
		menu := Menu{Under: box}
		for _, word := range words {
			menu.Items = append(menu.Items, Item{Label: word, Checked: word == chosen, Do: func() { set(word) }})
		}
		ui.Open(menu)
	}
	if ui.focus.id == id && ui.focus.nudge != 0 && len(words) > 0 {
		set(words[(max(slices.Index(words, chosen), 0)+len(words)+int(ui.focus.nudge))%len(words)])
	}
}
