// Package widget has buttons, sliders, text fields, menus and dialogs for a game's UI. docs/ui.md shows how.
//
// They are immediate: each tick draws the widgets that there are, in boxes of the game's choice, and gives them their
// values. One that changes a value calls a function with the new one, in that tick or a later one. An id tells a widget
// from the others in the next tick.
//
//	ui.Frame(t, func() {
//		column := ui.Screen().Centred(240, 60)
//		if ui.Button(column.CutTop(28), "Play") {
//			playing = true
//		}
//		ui.Slider(column.CutBottom(28), "volume", volume, widget.Range{High: 1}, func(v float64) { volume = v })
//	})
package widget
