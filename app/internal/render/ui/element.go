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
)

// Element is the first that it has of Text, an Image and a Target, or else a rectangle.
// One with a value that is not finite is left out.
type Element struct {
	// Position and Size are in points, from the top left. Text has no use for Size, and a picture
	// whose Size is zero takes a point for each of its pixels.
	Position, Size mgl32.Vec2
	// Color is linear RGB, and alpha. It tints a picture.
	Color mgl32.Vec4
	// Radius rounds the corners of a rectangle or a picture.
	Radius float32

	// Text may hold newlines and tabs.
	Text string
	// TextSize is the font's size in points. Default: 16.
	TextSize float32
	// Mono chooses the font whose characters have one width.
	Mono bool

	// Image is uploaded when it is first seen, so later changes to its pixels may not show.
	Image *image.NRGBA
	// Target is a view's picture.
	Target *asset.Target
}
