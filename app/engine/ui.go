package engine

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/ui"
)

// Text is lines of text. Like all UI it lasts one tick, and covers the UI made before it.
type Text struct {
	// View is the view to draw on. With 0 it is the screen, over all views.
	View ID
	// Position is the top left corner, in points from that of the view. A target has a point a pixel.
	Position mgl32.Vec2
	// Anchor puts another point of the text at Position, in shares of its size: 0.5, 0.5 centres it.
	Anchor mgl32.Vec2
	Text   string
	// Size is in points. Default: 16.
	Size float32
	// Mono chooses a font whose letters are all as wide.
	Mono bool
	// Color is linear RGB and alpha. All zeros stand for white, so leave out black text that has faded away.
	Color mgl32.Vec4
}

// Measure returns the text's width and height in points.
func (t Text) Measure() mgl32.Vec2 { return ui.Measure(t.Text, t.size(), t.Mono) }

func (t Text) size() float32 { return cmp.Or(t.Size, 16) }

// Rect is a filled rectangle. View and Position are as in [Text].
type Rect struct {
	View           ID
	Position, Size mgl32.Vec2
	// Radius rounds the corners.
	Radius float32
	// Color is linear RGB and alpha. It has no default: all zeros are clear.
	Color mgl32.Vec4
}

// Image shows an image, or what a view renders. View and Position are as in [Text].
type Image struct {
	View     ID
	Position mgl32.Vec2
	// Size defaults to a point for each pixel.
	Size   mgl32.Vec2
	Radius float32
	Image  *image.NRGBA
	Target *asset.Target
	// Color tints it. All zeros stand for white.
	Color mgl32.Vec4
}

var white = mgl32.Vec4{1, 1, 1, 1}

// Text draws text.
func (t *Tick) Text(text Text) {
	if text.Anchor != (mgl32.Vec2{}) {
		size := text.Measure()
		text.Position = text.Position.Sub(mgl32.Vec2{text.Anchor[0] * size[0], text.Anchor[1] * size[1]})
	}
	if text.Text != "" {
		t.paint(text.View, ui.Element{Position: text.Position, Text: text.Text, TextSize: text.size(), Mono: text.Mono, Color: cmp.Or(text.Color, white)})
	}
}

// Rect draws a rectangle.
func (t *Tick) Rect(r Rect) {
	t.paint(r.View, ui.Element{Position: r.Position, Size: r.Size, Radius: r.Radius, Color: r.Color})
}

// Image draws an image.
func (t *Tick) Image(i Image) {
	if i.Image != nil || i.Target != nil {
		t.paint(i.View, ui.Element{Position: i.Position, Size: i.Size, Radius: i.Radius, Image: i.Image, Target: i.Target, Color: cmp.Or(i.Color, white)})
	}
}

func (t *Tick) paint(view ID, element ui.Element) {
	t.frame.ui = append(t.frame.ui, painted{view, element})
}
