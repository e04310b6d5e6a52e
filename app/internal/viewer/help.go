package viewer

import (
	"strings"

	"github.com/sconce3d/sconce/app/engine"
)

// helpEntry is some keys, with bars between, and what they do.
type helpEntry struct{ keys, action string }

var helpColumns = [...]struct {
	title   string
	entries []helpEntry
}{
	{"Move", []helpEntry{
		{"Left drag|Arrows", "Orbit"},
		{"Middle drag", "Pan, also with Shift and left"},
		{"Wheel|-|=", "Zoom"},
		{"Right drag", "Look; the wheel sets the speed"},
		{"W|A|S|D", "Fly; faster with Shift"},
		{"Q|E", "Down, up"},
		{"F", "Frame the scene"},
		{"C", "Next camera"},
	}},
	{"Show", []helpEntry{
		{"V", "Next debug view"},
		{"G", "Indirect light off, on"},
		{"N", "Next animation"},
		{"Space", "Pause"},
		{",|.", "Step back, forward"},
		{"I", "Statistics"},
		{"P", "Screenshot"},
		{"R", "Reload"},
		{"H|Esc", "Close this; Esc again quits"},
	}},
}

// paintHelp centres the help in the part of the screen that ends at right.
func paintHelp(t *engine.Tick, right float32) {
	const pitch, edge, capHeight = 28, 24, 20
	keysAt, actionsAt := [...]float32{edge, 372}, [...]float32{edge + 134, 372 + 76}
	width, height := float32(630), 2*edge+pitch*float32(1+len(helpColumns[1].entries))-8
	b := brushAt(t, max(right-width, 0)/2, max(t.Input.Points()[1]-height, 0)/2)
	b.panel(width, height, 14)
	for i, column := range helpColumns {
		b.text(keysAt[i], edge-4, engine.Text{Text: column.title, Size: 15, Color: amber})
		for line, entry := range column.entries {
			x, y := keysAt[i], edge+pitch*float32(1+line)
			for key := range strings.SplitSeq(entry.keys, "|") {
				text := engine.Text{Text: key, Size: 12, Color: bright}
				size := text.Measure()
				capWidth := max(size[0]+12, capHeight+2)
				b.rect(x, y, capWidth, capHeight, 5, rim)
				b.text(x+(capWidth-size[0])/2, y+(capHeight-size[1])/2, text)
				x += capWidth + 4
			}
			b.text(actionsAt[i], y+2, label(entry.action, muted))
		}
	}
}
