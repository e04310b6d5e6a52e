// Package ui draws text, rectangles and images over a finished picture.
//
// Everything is a quad, and quads are drawn in the order given. A draw call ends only where the
// texture changes, so panels and their text usually take one. Glyphs are rasterised at the size in
// pixels at which they are shown, into an atlas. Colours blend as they are encoded, as they do in
// browsers and paint programs.
package ui

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/ui/typeset"
)

// Element is the first that it has of Text, a Line, an Image and a Target, or else a rectangle.
// One with a value that is not finite is left out.
type Element struct {
	// Position and Size are in points, from the top left. Text has no use for Size, and a picture
	// whose Size is zero takes a point for each of its pixels.
	Position, Size mgl32.Vec2
	// Color is linear RGB, and alpha. It tints a picture.
	Color mgl32.Vec4
	// Radius rounds the corners of a rectangle or a picture.
	Radius float32

	// Line makes it one with round ends, which goes from Position by Size. Radius is half its width.
	Line bool

	Clip Clip

	Text *typeset.Layout
	// TextSize is the points in an em.
	TextSize float32

	// Image is uploaded when it is first seen, so later changes to its pixels may not show.
	Image *image.NRGBA
	// Target is a view's picture.
	Target *asset.Target
	// Border, unless zero, cuts a picture into nine slices. It is left, top, right and bottom, in the
	// picture's pixels, each of which takes BorderScale points. Default: 1.
	Border      [4]float32
	BorderScale float32
}

// Clip is a rectangle in points, outside which nothing shows. It is rounded to whole pixels. The zero value hides nothing.
type Clip struct {
	on       bool
	from, to mgl32.Vec2
}

// Within returns the part of a clip that lies between two corners.
func (c Clip) Within(from, to mgl32.Vec2) Clip {
	if c.on {
		from = mgl32.Vec2{max(from[0], c.from[0]), max(from[1], c.from[1])}
		to = mgl32.Vec2{min(to[0], c.to[0]), min(to[1], c.to[1])}
	}
	return Clip{true, from, to}
}
