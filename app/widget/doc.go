// Package widget has buttons, sliders, text fields, menus and dialogs for a game's UI. docs/ui.md shows how.
//
// The widgets are immediate-mode: in each tick the game draws them in boxes of its choice, and passes their current
// values. When the user changes a value, the widget calls a function with the new one, in that tick or a later one. An
// id identifies a widget from one tick to the next.
//
//	ui.Frame(t, func() {
//		column := ui.Screen().Centred(240, 60)
//		if ui.Button(column.CutTop(28), "Play") {
//			playing = true
//		}
//		ui.Slider(column.CutBottom(28), "volume", volume, widget.Range{High: 1}, func(v float64) { volume = v })
//	})
package widget
