package viewer

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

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
		{"Middle drag", "Pan; or Shift and left"},
		{"Wheel|-|=", "Zoom"},
		{"Right drag", "Look; wheel sets speed"},
		{"W|A|S|D", "Fly; faster with Shift"},
		{"Q|E", "Down, up"},
		{"F", "Frame the scene"},
		{"C", "Next camera"},
	}},
	{"Show", []helpEntry{
		{"V", "Next debug view"},
		{"G", "Indirect light off, on"},
		{"L", "Next quality level"},
		{"N", "Next animation"},
		{"M", "Next material variant"},
		{"Space", "Pause"},
		{",|.", "Step back, forward"},
		{"I", "Statistics"},
		{"P", "Screenshot"},
		{"R", "Reload"},
		{"H|Esc", "Close; Esc again quits"},
	}},
}

// The help's measures at its full size, in points.
const (
	helpEdge, helpPitch, helpGap = 16, 26, 10
	capHeight, capGap, capText   = 20, 4, 12
)

func capWidth(key string) float32 {
	return max(engine.Text{Text: key, Size: capText}.Measure()[0]+12, capHeight+2)
}

// measureHelp returns where each column's keys and actions start, and the size of the whole.
func measureHelp() (keysAt, actionsAt [len(helpColumns)]float32, size mgl32.Vec2) {
	x, lines := float32(helpEdge), 0
	for i, column := range helpColumns {
		var keysWidth, actionsWidth float32
		for _, entry := range column.entries {
			width := float32(-capGap)
			for key := range strings.SplitSeq(entry.keys, "|") {
				width += capGap + capWidth(key)
			}
			keysWidth, actionsWidth = max(keysWidth, width), max(actionsWidth, label(entry.action, muted).Measure()[0])
		}
		keysAt[i], actionsAt[i] = x, x+keysWidth+helpGap
		x, lines = actionsAt[i]+actionsWidth+helpEdge, max(lines, len(column.entries))
	}
	return keysAt, actionsAt, mgl32.Vec2{x, 2*helpEdge + helpPitch*float32(lines) + capHeight}
}

// paintHelp centres the help in the part of the screen that ends at right. If that is too narrow
// it takes the whole screen, and if that is too small it shrinks.
func paintHelp(t *engine.Tick, right float32) {
	const border = 2 * 4
	keysAt, actionsAt, size := measureHelp()
	room := t.Input.Points()
	if right >= size[0]+border {
		room[0] = right
	}
	scale := min((room[0]-border)/size[0], (room[1]-border)/size[1], 1)
	if scale <= 0 {
		return
	}
	b := brush{tick: t, origin: room.Sub(size.Mul(scale)).Mul(0.5), opacity: 1, scale: scale}
	b.panel(size[0], size[1], 14)
	for i, column := range helpColumns {
		b.text(keysAt[i], helpEdge-2, engine.Text{Text: column.title, Size: 15, Color: amber})
		for line, entry := range column.entries {
			x, y := keysAt[i], helpEdge+helpPitch*float32(1+line)
			for key := range strings.SplitSeq(entry.keys, "|") {
				text, width := engine.Text{Text: key, Size: capText, Color: bright}, capWidth(key)
				ink := text.Measure()
				b.rect(x, y, width, capHeight, 5, rim)
				b.text(x+(width-ink[0])/2, y+(capHeight-ink[1])/2, text)
				x += width + capGap
			}
			b.text(actionsAt[i], y+2, label(entry.action, muted))
		}
	}
}
