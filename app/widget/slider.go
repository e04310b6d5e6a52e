package widget

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/engine"
)

// Range is the numbers that a slider takes. With Low and High both 0 it takes any.
type Range struct {
	Low, High float64
	// Whole allows only integers, and Soft lets the user type a number outside the range.
	Whole, Soft bool
	// Speed is the change in value per point dragged, for a range that is too wide to map onto the slider. Default: it
	// grows with the value.
	Speed float64
}

// widestSpan is the widest range that a slider spans.
const widestSpan = 400

func (r Range) spanned() bool { return r.High > r.Low && r.High-r.Low <= widestSpan }

func (r Range) clamp(x float64) float64 {
	if r.Whole {
		x = math.Round(x)
	}
	if r.Low == 0 && r.High == 0 {
		return x
	}
	return min(max(x, r.Low), r.High)
}

// dragged returns a number moved by some points of a slider, with no more digits than a point is worth.
func (r Range) dragged(x, points, width float64) float64 {
	speed := cmp.Or(r.Speed, max(math.Abs(x)/200, 0.01))
	if r.spanned() {
		speed = (r.High - r.Low) / max(width, 100)
	} else if r.Whole {
		speed = max(speed, 0.1)
	}
	per := math.Pow(10, -math.Floor(math.Log10(speed)))
	if x = math.Round((x+points*speed)*per) / per; r.Low > 0 && r.Low < 1/per {
		x = max(x, 1/per) // and not a bound that only stands for "above 0"
	}
	return r.clamp(x)
}

// Spell formats a number as a slider shows it.
func Spell(x float64) string {
	text := strconv.FormatFloat(x, 'g', 6, 32)
	if !strings.Contains(text, "e") {
		return text
	}
	rounded, _ := strconv.ParseFloat(text, 64)
	if size := math.Abs(x); size < 1e-4 || size >= 1e9 {
		return strconv.FormatFloat(rounded, 'g', 3, 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Slider draws a slider. The user can drag it sideways, hold Shift for fine control, or click it to type a number.
func (ui *UI) Slider(box Box, id string, value float64, r Range, set func(float64)) {
	typed := TextField{ID: id, Text: Spell(value), Set: func(text string) {
		x, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), ",", "."), 64)
		if ok := err == nil && math.Abs(x) <= math.MaxFloat32; ok && r.Soft {
			set(x)
		} else if ok {
			set(r.clamp(x))
		}
	}}
	if ui.editing != nil && ui.editing.ID == id {
		ui.Field(box, typed)
		return
	}
	ui.focus.typed = append(ui.focus.typed, id)
	touch, in, theme := ui.Touch(box, id), &ui.Tick.Input, &ui.Theme
	if touch.Pressed {
		ui.slide = slide{from: value, last: touch.From[0]}
	}
	switch focused := ui.focused(box, id); {
	case focused && ui.focus.nudge != 0:
		set(r.dragged(value, ui.focus.nudge*float64(max(box.W, 100))/20, float64(box.W)))
	case touch.Click(engine.MouseLeft):
		ui.Type(typed)
	case touch.Left() && touch.Dragged && in.Cursor[0] != ui.slide.last:
		points := float64(in.Cursor[0] - ui.slide.last)
		if in.Held(engine.KeyShift) {
			points /= 8
		}
		ui.slide.points, ui.slide.last = ui.slide.points+points, in.Cursor[0]
		value = r.dragged(ui.slide.from, ui.slide.points, float64(box.W))
		set(value)
	}
	ui.Fill(box, theme.Well, theme.Radius)
	if r.spanned() {
		share := float32((r.clamp(value) - r.Low) / (r.High - r.Low))
		ui.Clip(Box{box.X, box.Y, box.W * share, box.H}, func() { ui.Fill(box, theme.Raised, theme.Radius) })
	}
	if touch.Hover || touch.Held {
		ui.Tick.CursorShape = engine.CursorResizeEW
		ui.Fill(box, Faded(theme.Text, 0.06), theme.Radius)
	}
	text := typed.Text
	if touch.Held {
		text = Spell(value)
	}
	for digits := 3; digits >= 0 && !ui.fits(text, box.W-4); digits-- {
		text = strconv.FormatFloat(value, 'f', digits, 64)
	}
	ui.Text(box.Inset(2, 0), text, theme.Text, 0.5)
}

// slide is a slider's drag so far.
type slide struct {
	from, points float64
	last         float32
}
