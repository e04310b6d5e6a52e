package ui

import (
	"cmp"
	"image"
	"slices"

	"github.com/oliverbestmann/webgpu/wgpu"
	"golang.org/x/image/math/fixed"

	"github.com/sconce3d/sconce/app/internal/render/ui/typeset"
	"github.com/sconce3d/sconce/gpu"
)

// atlas holds rasterised glyphs on shelves. It never writes over one, as recorded work may show it: a full
// page is followed by another, and between frames the pages that were shown longest ago are dropped.
type atlas struct {
	device *wgpu.Device
	pages  []*page
	glyphs map[glyphKey]glyph
	shelf  image.Rectangle // the used part of the last page's last shelf
	frame  uint64
}

type page struct {
	sheet
	scope *gpu.Scope
	keys  []glyphKey
	shown uint64 // the frame
}

type glyphKey struct {
	shape typeset.Shape
	em    fixed.Int26_6 // pixels
	phase int32
}

// glyph is a part of a page, with a clear border, and where that part lies from the glyph's origin.
type glyph struct {
	page   *page
	texels image.Rectangle
	offset image.Point
	zoom   float64 // above 1 if it was too large for a page
}

func (a *atlas) glyph(up *uploader, key glyphKey) (g glyph, err error) {
	g, known := a.glyphs[key]
	if !known {
		var mask *image.Alpha
		mask, g.zoom = key.shape.Rasterise(float64(key.em)/64, float64(key.phase)/phases, pageSide-2)
		padded := mask.Rect.Inset(-1)
		if g.page, g.texels, err = a.reserve(padded.Size()); err != nil {
			return g, err
		}
		if g.offset = padded.Min; !mask.Rect.Empty() {
			if err := up.write(g.page.Texture, 0, g.texels.Inset(1), mask.Pix, mask.Stride); err != nil {
				return g, err
			}
		}
		a.glyphs[key], g.page.keys = g, append(g.page.keys, key)
	}
	g.page.shown = a.frame
	return g, nil
}

func (a *atlas) reserve(size image.Point) (*page, image.Rectangle, error) {
	if a.shelf.Max.X+size.X > pageSide {
		a.shelf = image.Rect(0, a.shelf.Max.Y, 0, a.shelf.Max.Y)
	}
	if len(a.pages) == 0 || a.shelf.Min.Y+size.Y > pageSide {
		p := &page{scope: gpu.NewScope(a.device)}
		p.Target = p.scope.Target("glyphs", pageSide, pageSide, wgpu.TextureFormatR8Unorm, sheetUsage)
		if err := p.scope.Err(); err != nil {
			p.scope.Release()
			return nil, image.Rectangle{}, err
		}
		p.scope.Adopt(&p.group)
		a.pages, a.shelf = append(a.pages, p), image.Rectangle{}
	}
	place := image.Rectangle{Max: size}.Add(image.Pt(a.shelf.Max.X, a.shelf.Min.Y))
	a.shelf = a.shelf.Union(place)
	return a.pages[len(a.pages)-1], place, nil
}

func (a *atlas) endFrame() {
	a.frame++
	if extra := len(a.pages) - maxPages; extra > 0 {
		full := a.pages[:len(a.pages)-1]
		slices.SortStableFunc(full, func(p, q *page) int { return cmp.Compare(p.shown, q.shown) })
		a.drop(extra)
	}
}

// drop frees the first pages.
func (a *atlas) drop(count int) {
	for _, p := range a.pages[:count] {
		for _, key := range p.keys {
			delete(a.glyphs, key)
		}
		p.scope.Release()
	}
	a.pages = slices.Delete(a.pages, 0, count)
}
