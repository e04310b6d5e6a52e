package widget

import (
	"cmp"
	"math"
	"sort"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
)

// snapped returns a box whose edges lie between pixels, so that they are sharp at any display scale.
func (ui *UI) snapped(b Box) Box {
	scale := float64(cmp.Or(ui.Tick.Input.PixelsPerPoint, 1))
	round := func(x float32) float32 { return float32(math.Round(float64(x)*scale) / scale) }
	x, y := round(b.X), round(b.Y)
	return Box{x, y, round(b.X+b.W) - x, round(b.Y+b.H) - y}
}

// Fill paints a box, with round corners of a radius.
func (ui *UI) Fill(box Box, fill mgl32.Vec4, radius float32) {
	if ui.Shows(box) {
		box = ui.snapped(box)
		ui.Tick.Rect(engine.Rect{Position: box.Min(), Size: box.Size(), Radius: radius, Color: fill})
	}
}

// Stroke draws lines through some points.
func (ui *UI) Stroke(stroke mgl32.Vec4, width float32, points ...mgl32.Vec2) {
	for i := 1; i < len(points); i++ {
		ui.Tick.Line(engine.Line{From: points[i-1], To: points[i], Width: width, Color: stroke})
	}
}

// Dot paints a disc.
func (ui *UI) Dot(centre mgl32.Vec2, radius float32, fill mgl32.Vec4) {
	ui.Stroke(fill, 2*radius, centre, centre)
}

// Card paints a panel that floats over others.
func (ui *UI) Card(box Box) {
	r := ui.Theme.Radius + 2
	for i := range 4 {
		spread := float32(2 + 2*i)
		ui.Fill(Box{box.X, box.Y + 3, box.W, box.H}.Inset(-spread, -spread), mgl32.Vec4{3: 0.08}, r+spread)
	}
	ui.Fill(box.Inset(-1, -1), ui.Theme.Hover, r+1)
	ui.Fill(box, ui.Theme.Panel, r)
}

func (ui *UI) styled(text string) engine.Text {
	return engine.Text{Text: text, Size: ui.Theme.TextSize, Font: ui.Theme.Font}
}

// Width returns the width of a line of text, in points.
func (ui *UI) Width(text string) float32 { return ui.styled(text).Measure()[0] }

// fits measures only text that would not fit if each byte took an em.
func (ui *UI) fits(text string, width float32) bool {
	return float32(len(text))*ui.Theme.TextSize <= width || ui.Width(text) <= width
}

// Label draws one line of text, left-aligned in a box, in the colour ink. Text that does not fit is cut off with an
// ellipsis.
func (ui *UI) Label(box Box, text string, ink mgl32.Vec4) { ui.Text(box, text, ink, 0) }

// Text is like Label, with an alignment: 0 is left, 0.5 is centred and 1 is right.
func (ui *UI) Text(box Box, text string, ink mgl32.Vec4, align float32) {
	if text == "" || !ui.Shows(box) {
		return
	}
	ui.Name(text, box)
	if text, _, _ = strings.Cut(text, "\n"); !ui.fits(text, box.W+0.5) {
		chars := []rune(text)
		fit := sort.Search(min(len(chars), 400), func(n int) bool { return ui.Width(string(chars[:n+1])+"…") > box.W })
		text = string(chars[:fit]) + "…"
	}
	line := ui.styled(text)
	line.Position, line.Anchor, line.Color = box.At(align, 0.5), mgl32.Vec2{align, 0.5}, ink
	ui.Tick.Text(line)
}

// Paragraph draws text wrapped to a box's width, and returns its height. If ink is transparent, it only measures.
func (ui *UI) Paragraph(box Box, text string, ink mgl32.Vec4) float32 {
	lines := ui.styled(text)
	if lines.Position, lines.Width, lines.Color, lines.LineHeight = box.Min(), max(box.W, 1), ink, 1.4; ink[3] > 0 {
		ui.Name(text, box)
		ui.Tick.Text(lines)
	}
	return lines.Measure()[1]
}

// tip is a note that shows once the mouse has rested.
type tip struct {
	text, last string
	since      float64
}

// Tip shows a tooltip while the mouse rests on a box.
func (ui *UI) Tip(box Box, text string) {
	if ui.button == 0 && ui.Hover(box) {
		ui.tip.text = text
	}
}

func (ui *UI) drawTip() {
	const restSeconds, widest = 0.6, 280
	t, pad := &ui.tip, ui.Theme.padding()
	if t.text != t.last {
		t.last, t.since = t.text, ui.Tick.Time
	}
	if t.text != "" && ui.Tick.Time-t.since > restSeconds {
		at, width := ui.Tick.Input.Cursor, min(ui.Width(t.text)+1, widest)
		box := ui.onScreen(Box{at[0] + 8, at[1] + 20, width + 2*pad, ui.Paragraph(Box{W: width}, t.text, mgl32.Vec4{}) + pad})
		ui.Card(box)
		ui.Paragraph(box.Inset(pad, pad/2), t.text, ui.Theme.Text)
	}
	t.text = ""
}

func (ui *UI) onScreen(box Box) Box {
	const margin = 6
	screen := ui.Screen()
	box.X, box.Y = max(min(box.X, screen.W-box.W-margin), margin), max(min(box.Y, screen.H-box.H-margin), margin)
	return box
}
