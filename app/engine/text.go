package engine

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/render/ui"
	"github.com/sconce3d/sconce/app/internal/render/ui/typeset"
)

// Text is lines of text. Like all UI it lasts one tick, and covers the UI made before it.
type Text struct {
	// View is the view to draw on. With 0 it is the screen, over all views.
	View ID
	// Position is the top left corner, in points from the view's top left. On a Target, a point is one pixel.
	Position mgl32.Vec2
	// Anchor is the point of the text's box that is placed at Position, in fractions of its size: (0.5, 0.5) centres
	// it.
	Anchor mgl32.Vec2
	// Text is in logical (reading) order. Each paragraph takes its direction from its first letter.
	Text string
	// Size is in points. Default: 16.
	Size float32
	// Mono selects the monospaced font, unless Font is set.
	Mono bool
	// Color is linear RGB and alpha. All zeros mean white, so do not draw black text once it has faded out completely.
	Color mgl32.Vec4
	Font  *Font
	// Width is that of the text's box, in points, at which lines wrap. Default: that of the widest line.
	Width float32
	// Align places each line in the box.
	Align Align
	// LineHeight is in multiples of Size. Default: the font's own, and at least 1.25.
	LineHeight float32
}

// Align says where lines of text lie in their box.
type Align uint8

// The alignments.
const (
	AlignStart  = Align(typeset.AlignStart) // left, or right for a paragraph that is read from the right
	AlignLeft   = Align(typeset.AlignLeft)
	AlignCenter = Align(typeset.AlignCenter)
	AlignRight  = Align(typeset.AlignRight)
)

// Measure returns the width of the text's widest line and the height of them all, in points.
func (t Text) Measure() mgl32.Vec2 { return t.measure(t.layout()) }

func (t *Text) measure(layout *typeset.Layout) mgl32.Vec2 {
	return mgl32.Vec2{float32(layout.Width), float32(layout.Height)}.Mul(t.size())
}

func (t *Text) size() float32 { return cmp.Or(t.Size, 16) }

func (t *Text) font() *typeset.Font {
	if t.Font == nil && t.Mono {
		return typeset.Mono()
	}
	return t.Font.orDefault()
}

func (t *Text) layout() *typeset.Layout {
	return t.font().Lay(t.Text, typeset.Options{Width: float64(t.Width) / float64(t.size()), LineHeight: float64(t.LineHeight), Align: typeset.Align(t.Align)})
}

// Text draws text. A character that no font has is drawn as a box, with one warning.
func (t *Tick) Text(text Text) {
	if text.Text == "" {
		return
	}
	text.font().SetTick(uint64(t.Index))
	layout := text.layout()
	t.warnOfMissing(layout.Missing)
	size := text.measure(layout)
	if text.Width > 0 && text.Width <= mgl32.MaxValue {
		size[0] = text.Width
	}
	text.Position = text.Position.Sub(mgl32.Vec2{text.Anchor[0] * size[0], text.Anchor[1] * size[1]})
	t.paint(text.View, ui.Element{Position: text.Position, Text: layout, TextSize: text.size(), Color: cmp.Or(text.Color, white)})
}
