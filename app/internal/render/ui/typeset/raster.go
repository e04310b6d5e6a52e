package typeset

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// Shape is a glyph of a face.
type Shape struct {
	face *face
	id   font.GID
}

// Rasterise returns a shape's coverage with its origin at x, 0, and em pixels to the em. If that would be more
// than some pixels across, it is drawn smaller, and zoom is above 1. A damaged glyph covers nothing.
func (s Shape) Rasterise(em, x float64, maxSide int) (mask *image.Alpha, zoom float64) {
	var outline font.GlyphOutline
	survives(func() { outline, _ = s.face.font.GlyphDataOutline(s.id) })
	bounds := Box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	scale := em / s.face.unitsPerEm
	// Whole font units and 64ths of a pixel give the same pixels as golang.org/x/image/font does.
	pixels := func(units float32) float64 { return math.Round(math.Trunc(float64(units))*scale*64) / 64 }
	for i := range outline.Segments {
		for _, p := range outline.Segments[i].ArgsSlice() {
			px, py := x+pixels(p.X), -pixels(p.Y)
			bounds = bounds.union(Box{px, py, px, py})
		}
	}
	side := max(bounds[2]-bounds[0], bounds[3]-bounds[1])
	if bounds.empty() || !(side < math.MaxInt32) {
		return &image.Alpha{}, 1
	}
	zoom = max(side/float64(maxSide-2), 1) // each end is rounded outwards
	rect := image.Rect(int(math.Floor(bounds[0]/zoom)), int(math.Floor(bounds[1]/zoom)), int(math.Ceil(bounds[2]/zoom)), int(math.Ceil(bounds[3]/zoom)))
	mask = image.NewAlpha(rect)
	fill(mask, outline.Segments, func(p font.SegmentPoint) (float32, float32) {
		return float32((x+pixels(p.X))/zoom - float64(rect.Min.X)), float32(-pixels(p.Y)/zoom - float64(rect.Min.Y))
	})
	return mask, zoom
}

func fill(mask *image.Alpha, segments []font.Segment, place func(font.SegmentPoint) (x, y float32)) {
	r := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for _, segment := range segments {
		ax, ay := place(segment.Args[0])
		bx, by := place(segment.Args[1])
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(ax, ay)
		case opentype.SegmentOpLineTo:
			r.LineTo(ax, ay)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(ax, ay, bx, by)
		case opentype.SegmentOpCubeTo:
			cx, cy := place(segment.Args[2])
			r.CubeTo(ax, ay, bx, by, cx, cy)
		}
	}
	r.ClosePath()
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
}
