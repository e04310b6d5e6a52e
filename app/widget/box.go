package widget

import "github.com/go-gl/mathgl/mgl32"

// Box is a rectangle in points, from the screen's top left. A layout is made by cutting pieces off one.
type Box struct{ X, Y, W, H float32 }

// Min returns its top left corner.
func (b Box) Min() mgl32.Vec2 { return mgl32.Vec2{b.X, b.Y} }

// Size returns its width and height.
func (b Box) Size() mgl32.Vec2 { return mgl32.Vec2{b.W, b.H} }

// At returns the point at fractions of its size: (0, 0) is its top left corner, and (1, 1) its bottom right.
func (b Box) At(x, y float32) mgl32.Vec2 { return mgl32.Vec2{b.X + x*b.W, b.Y + y*b.H} }

// Contains reports whether a point is inside.
func (b Box) Contains(p mgl32.Vec2) bool {
	return p[0] >= b.X && p[0] < b.X+b.W && p[1] >= b.Y && p[1] < b.Y+b.H
}

// Within returns the intersection of two boxes. Its width or height is 0 if they do not overlap.
func (b Box) Within(c Box) Box {
	x, y := max(b.X, c.X), max(b.Y, c.Y)
	return Box{x, y, max(min(b.X+b.W, c.X+c.W)-x, 0), max(min(b.Y+b.H, c.Y+c.H)-y, 0)}
}

// Touches reports whether it overlaps another.
func (b Box) Touches(c Box) bool {
	return b.X < c.X+c.W && c.X < b.X+b.W && b.Y < c.Y+c.H && c.Y < b.Y+b.H
}

// Inset returns it with a margin taken off the left and the right, and one off the top and the bottom.
func (b Box) Inset(x, y float32) Box { return Box{b.X + x, b.Y + y, max(b.W-2*x, 0), max(b.H-2*y, 0)} }

// Centred returns a box of some size in its middle.
func (b Box) Centred(w, h float32) Box { return Box{b.X + (b.W-w)/2, b.Y + (b.H-h)/2, w, h} }

// CutTop removes a strip of height h from the top of b, and returns the strip.
func (b *Box) CutTop(h float32) Box {
	h = min(h, b.H)
	b.Y, b.H = b.Y+h, b.H-h
	return Box{b.X, b.Y - h, b.W, h}
}

// CutBottom removes a strip of height h from the bottom of b, and returns the strip.
func (b *Box) CutBottom(h float32) Box {
	h = min(h, b.H)
	b.H -= h
	return Box{b.X, b.Y + b.H, b.W, h}
}

// CutLeft removes a strip of width w from the left of b, and returns the strip.
func (b *Box) CutLeft(w float32) Box {
	w = min(w, b.W)
	b.X, b.W = b.X+w, b.W-w
	return Box{b.X - w, b.Y, w, b.H}
}

// CutRight removes a strip of width w from the right of b, and returns the strip.
func (b *Box) CutRight(w float32) Box {
	w = min(w, b.W)
	b.W -= w
	return Box{b.X + b.W, b.Y, w, b.H}
}

// Column divides the box into count equal columns with a gap between them, and returns the one at index.
func (b Box) Column(index, count int, gap float32) Box {
	pitch := (b.W + gap) / float32(count)
	return Box{b.X + pitch*float32(index), b.Y, pitch - gap, b.H}
}
