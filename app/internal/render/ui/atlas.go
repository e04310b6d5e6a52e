package ui

import (
	"image"

	"github.com/oliverbestmann/webgpu/wgpu"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/sconce3d/sconce/gpu"
)

// atlas holds rasterised glyphs on shelves. It never writes over one, as recorded work may show it:
// a full page is followed by another, and between frames too many pages are dropped all at once.
type atlas struct {
	scope  *gpu.Scope
	pages  []*sheet
	glyphs map[glyphKey]glyph
	shelf  image.Rectangle // the used part of the last page's last shelf
}

type glyphKey struct {
	face  *typeface
	char  rune
	em    fixed.Int26_6 // pixels
	phase int32
}

// glyph is a part of a page, with a clear border, and where that part lies from the glyph's origin.
type glyph struct {
	page   *sheet // nil for a glyph with no ink
	texels image.Rectangle
	offset image.Point
}

func (k glyphKey) rasterise() (bounds image.Rectangle, mask *image.Alpha) {
	face := must(opentype.NewFace(k.face.font, &opentype.FaceOptions{Size: float64(k.em) / 64, DPI: 72}))
	bounds, coverage, _, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(k.phase * 64 / phases)}, k.char)
	mask, _ = coverage.(*image.Alpha)
	return bounds, mask
}

func (a *atlas) glyph(up *uploader, key glyphKey) (g glyph, err error) {
	g, known := a.glyphs[key]
	if known {
		return g, nil
	}
	if bounds, mask := key.rasterise(); !bounds.Empty() {
		padded := bounds.Inset(-1)
		if g.page, g.texels, err = a.reserve(padded.Size()); err != nil {
			return g, err
		}
		g.offset = padded.Min
		if err := up.write(g.page.Texture, 0, g.texels.Inset(1), mask.Pix, mask.Stride); err != nil {
			return g, err
		}
	}
	a.glyphs[key] = g
	return g, nil
}

func (a *atlas) reserve(size image.Point) (*sheet, image.Rectangle, error) {
	if a.shelf.Max.X+size.X > pageSide {
		a.shelf = image.Rect(0, a.shelf.Max.Y, 0, a.shelf.Max.Y)
	}
	if len(a.pages) == 0 || a.shelf.Min.Y+size.Y > pageSide {
		page := &sheet{Target: a.scope.Target("glyphs", pageSide, pageSide, wgpu.TextureFormatR8Unorm, sheetUsage)}
		if err := a.scope.Err(); err != nil {
			return nil, image.Rectangle{}, err
		}
		a.scope.Adopt(&page.group)
		a.pages, a.shelf = append(a.pages, page), image.Rectangle{}
	}
	place := image.Rectangle{Max: size}.Add(image.Pt(a.shelf.Max.X, a.shelf.Min.Y))
	a.shelf = a.shelf.Union(place)
	return a.pages[len(a.pages)-1], place, nil
}

func (a *atlas) clear() {
	a.scope.Release()
	a.pages = nil
	clear(a.glyphs)
}
