package ui

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/math/fixed"
)

// add turns an element into quads. Scale is pixels a point.
func (p *Painter) add(e *Element, scale float64) error {
	x, y := float64(e.Position[0])*scale, float64(e.Position[1])*scale
	sum := x + y
	for _, v := range [...]float32{e.Size[0], e.Size[1], e.Color[0], e.Color[1], e.Color[2], e.Color[3], e.Radius, e.TextSize} {
		sum += float64(v)
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) || e.Color[3] <= 0 {
		return nil
	}
	var q quad
	for i, v := range e.Color {
		q.Color[i] = mgl32.Clamp(v, 0, 1)
	}
	if e.Text != "" {
		return p.addText(q, e, x, y, float64(cmp.Or(e.TextSize, defaultTextSize))*scale)
	}

	var key pictureKey
	var own image.Point
	switch {
	case e.Image != nil:
		q.Kind, key.image, own = kindImage, e.Image, e.Image.Rect.Size()
	case e.Target != nil:
		q.Kind, key.target, own = kindTarget, e.Target, image.Pt(e.Target.Width, e.Target.Height)
	}
	size := cmp.Or(e.Size, mgl32.Vec2{float32(own.X), float32(own.Y)})
	width, height := float64(size[0])*scale, float64(size[1])*scale
	b := box{x, y, x + width, y + height}
	if !p.list.shows(b) || e.Image != nil && e.Image.Rect.Empty() {
		return nil
	}
	q.Radius = float32(max(min(float64(e.Radius)*scale, width/2, height/2, maxRadius), 0))
	return p.addBox(q, b, key)
}

func (p *Painter) addBox(q quad, b box, key pictureKey) error {
	var from *sheet
	if q.Kind != kindSolid {
		shown, err := p.picture(key)
		if err != nil {
			return err
		}
		if key.target != nil {
			shown.View = p.targets(key.target)
		}
		if from = &shown.sheet; from.View == nil {
			from, q.Kind, q.Color = nil, kindSolid, mgl32.Vec4{3: q.Color[3]}
		}
	}
	p.list.add(q, b, box{0, 0, 1, 1}, from)
	return nil
}

// addText starts each line on a whole pixel, so that text is as sharp in one place as in another.
func (p *Painter) addText(q quad, e *Element, left, top, em float64) (err error) {
	q.Kind = kindGlyph
	face := typefaceOf(e.Mono)
	size := fixed.Int26_6(math.Round(min(max(em, 0), maxGlyphEm) * 64))
	zoom := max(em/maxGlyphEm, 1)
	face.layOut(e.Text, func(char rune, along float64, line int) {
		steps := math.Round((math.Round(left) + along*em) * phases)
		x, y := math.Floor(steps/phases), math.Round(top)+math.Round((float64(line)*lineHeight+face.baseline)*em)
		if err != nil || size == 0 || !p.list.shows(box{x - em, y - 2*em, x + 2*em, y + em}) {
			return
		}
		var g glyph
		if g, err = p.atlas.glyph(&p.uploader, glyphKey{face, char, size, int32(steps - x*phases)}); err != nil || g.page == nil {
			return
		}
		x, y = x+float64(g.offset.X)*zoom, y+float64(g.offset.Y)*zoom
		b, t := box{x, y, x + float64(g.texels.Dx())*zoom, y + float64(g.texels.Dy())*zoom}, g.texels
		if p.list.shows(b) {
			p.list.add(q, b, box{float64(t.Min.X) / pageSide, float64(t.Min.Y) / pageSide, float64(t.Max.X) / pageSide, float64(t.Max.Y) / pageSide}, g.page)
		}
	})
	return err
}
