package ui

import (
	"math"

	"golang.org/x/image/math/fixed"

	"github.com/sconce3d/sconce/app/internal/render/ui/typeset"
)

// placedGlyph is a glyph, and the pixels that it covers.
type placedGlyph struct {
	page       *page
	pixels, uv box
}

// addText starts text, and puts each baseline, on a whole pixel, so that it is as sharp in one place as in another.
func (p *Painter) addText(q quad, text *typeset.Layout, left, top, em float64) error {
	size := fixed.Int26_6(math.Round(min(max(em, 0), maxGlyphEm) * 64))
	if size == 0 {
		return nil
	}
	var reach box
	for i, ems := range text.Reach {
		reach[i] = ems*em + float64(i/2*4-2) // two pixels more, for rounding
	}
	p.placed = p.placed[:0]
	for i, line := range text.Lines {
		baseline := math.Round(top) + math.Round((float64(i)*text.Pitch+text.Baseline)*em)
		if !p.list.shows(box{math.Inf(-1), baseline + reach[1], math.Inf(1), baseline + reach[3]}) {
			continue
		}
		for _, g := range line {
			steps := math.Round((math.Round(left) + float64(g.X)*em) * phases)
			x, y := math.Floor(steps/phases), baseline+math.Round(float64(g.Y)*em)
			if p.list.shows(box{x + reach[0], y + reach[1], x + reach[2], y + reach[3]}) {
				if err := p.place(glyphKey{g.Shape, size, int32(steps - x*phases)}, x, y, max(em/maxGlyphEm, 1)); err != nil {
					return err
				}
			}
		}
	}
	q.Kind = kindGlyph
	p.addPlaced(q)
	return nil
}

func (p *Painter) place(key glyphKey, x, y, zoom float64) error {
	g, err := p.atlas.glyph(&p.uploader, key)
	if err != nil {
		return err
	}
	zoom *= g.zoom
	x, y = x+float64(g.offset.X)*zoom, y+float64(g.offset.Y)*zoom
	t := g.texels
	if b := (box{x, y, x + float64(t.Dx())*zoom, y + float64(t.Dy())*zoom}); p.list.shows(b) {
		uv := box{float64(t.Min.X) / pageSide, float64(t.Min.Y) / pageSide, float64(t.Max.X) / pageSide, float64(t.Max.Y) / pageSide}
		p.placed = append(p.placed, placedGlyph{g.page, b, uv})
	}
	return nil
}

// addPlaced adds a text's glyphs page by page, as each change of page is a draw call. They have
// one colour, so their order does not show.
func (p *Painter) addPlaced(q quad) {
	for rest := p.placed; len(rest) > 0; {
		first, later := rest[0].page, rest[:0]
		for _, g := range rest {
			if g.page == first {
				p.list.add(q, g.pixels, g.uv, &first.sheet)
			} else {
				later = append(later, g)
			}
		}
		rest = later
	}
}
