package widget

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

type dialog struct {
	title, text string
	answers     []Item
	opened      uint64
}

// Ask opens a modal dialog, with a button for each answer. Enter picks the first answer, and Escape the last. An answer
// with no Do just closes the dialog.
func (ui *UI) Ask(title, text string, answers ...Item) {
	ui.Commit()
	ui.focus.id = ""
	ui.popup, ui.dialog = nil, &dialog{title, text, answers, ui.Tick.Index}
}

// Asking reports whether a dialog is open.
func (ui *UI) Asking() bool { return ui.dialog != nil }

func (ui *UI) drawDialog() {
	d, theme := ui.dialog, &ui.Theme
	if d == nil {
		return
	}
	pad, row := 3*theme.padding(), theme.Row()+4
	width := min(35*theme.TextSize, ui.Screen().W-pad)
	box := ui.Screen().Centred(width, ui.Paragraph(Box{W: width - 2*pad}, d.text, mgl32.Vec4{})+2*row+3*pad)
	ui.Fill(ui.Screen(), mgl32.Vec4{3: 0.5}, 0)
	ui.Card(box)
	box = box.Inset(pad, pad)
	title := ui.styled(d.title)
	title.Position, title.Size, title.Color = box.CutTop(row).Min(), 1.2*theme.TextSize, theme.Text
	ui.Name(d.title, box)
	ui.Tick.Text(title)
	ui.Paragraph(box, d.text, theme.Dim)
	buttons := box.CutBottom(row)
	for i, answer := range slices.Backward(d.answers) {
		button := buttons.CutRight(max(ui.Width(answer.Label)+pad*1.5, 6*theme.TextSize))
		if buttons.CutRight(theme.padding()); i == 0 {
			ui.Fill(button.Inset(-1, -1), theme.Accent, theme.Radius+1)
		}
		keyed := i == 0 && ui.asks(engine.KeyEnter, engine.PadSouth) && !strings.HasSuffix(ui.focus.id, "##dialog") ||
			i == len(d.answers)-1 && ui.asks(engine.KeyEscape, engine.PadEast)
		if (ui.Button(button, answer.Label+"##dialog") || keyed) && ui.dialog == d && d.opened != ui.Tick.Index {
			if ui.dialog = nil; answer.Do != nil {
				answer.Do()
			}
		}
	}
}
