package engine

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/ui"
)

// Rect is a filled rectangle. View and Position are as in [Text].
type Rect struct {
	View           ID
	Position, Size mgl32.Vec2
	// Radius rounds the corners.
	Radius float32
	// Color is linear RGB and alpha. It has no default: all zeros are clear.
	Color mgl32.Vec4
}

// Line is a straight line with round ends. View, From and To are as a [Text]'s View and Position.
type Line struct {
	View     ID
	From, To mgl32.Vec2
	// Width is in points. Default: 1.
	Width float32
	// Color is as in [Rect].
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
	// Border makes it a nine-slice image: the corners keep their size, the sides stretch along, and the middle both ways.
	Border Border
	// BorderScale is the border's points for each of its pixels. Default: 1.
	BorderScale float32
}

// Border is the width of each side of an image, in its pixels.
type Border struct{ Left, Top, Right, Bottom float32 }

// uiState is what a [Tick] keeps for drawing UI.
type uiState struct {
	clip    ui.Clip
	missing map[rune]bool // the characters that there has been a warning of
}

var white = mgl32.Vec4{1, 1, 1, 1}

// Rect draws a rectangle.
func (t *Tick) Rect(r Rect) {
	t.paint(r.View, ui.Element{Position: r.Position, Size: r.Size, Radius: r.Radius, Color: r.Color})
}

// Line draws a line.
func (t *Tick) Line(l Line) {
	t.paint(l.View, ui.Element{Line: true, Position: l.From, Size: l.To.Sub(l.From), Radius: cmp.Or(l.Width, 1) / 2, Color: l.Color})
}

// Image draws an image.
func (t *Tick) Image(i Image) {
	if i.Image != nil || i.Target != nil {
		t.paint(i.View, ui.Element{
			Position: i.Position, Size: i.Size, Radius: i.Radius, Image: i.Image, Target: i.Target, Color: cmp.Or(i.Color, white),
			Border: [4]float32{i.Border.Left, i.Border.Top, i.Border.Right, i.Border.Bottom}, BorderScale: i.BorderScale,
		})
	}
}

// Clip calls draw, and clips the UI that it makes to a rectangle. The rectangle is in the points of that UI's view.
// Nested clips intersect.
func (t *Tick) Clip(position, size mgl32.Vec2, draw func()) {
	outer := t.ui.clip
	defer func() { t.ui.clip = outer }()
	t.ui.clip = outer.Within(position, position.Add(size))
	draw()
}

func (t *Tick) paint(view ID, element ui.Element) {
	element.Clip = t.ui.clip
	t.frame.ui = append(t.frame.ui, painted{view, element})
}
