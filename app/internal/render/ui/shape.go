package ui

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// add turns an element into quads. Scale is pixels a point.
func (p *Painter) add(e *Element, scale float64) error {
	x, y := float64(e.Position[0])*scale, float64(e.Position[1])*scale
	sum := x + y
	for _, v := range [...]float32{
		e.Size[0], e.Size[1], e.Color[0], e.Color[1], e.Color[2], e.Color[3], e.Radius, e.TextSize,
		e.Border[0], e.Border[1], e.Border[2], e.Border[3], e.BorderScale,
	} {
		sum += float64(v)
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) || e.Color[3] <= 0 {
		return nil
	}
	var q quad
	for i, v := range e.Color {
		q.Color[i] = mgl32.Clamp(v, 0, 1)
	}
	p.list.clipTo(e.Clip, scale)
	if e.Text != nil {
		return p.addText(q, e.Text, x, y, float64(e.TextSize)*scale)
	}
	if e.Line {
		to := [2]float64{x + float64(e.Size[0])*scale, y + float64(e.Size[1])*scale}
		p.list.addLine(q, [2]float64{x, y}, to, min(max(float64(e.Radius)*scale, 0), maxRadius))
		return nil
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
	if from != nil && max(e.Border[0], e.Border[1], e.Border[2], e.Border[3]) > 0 {
		p.list.addSlices(q, b, from, own, e.Border, max(float64(cmp.Or(e.BorderScale, 1)), 0)*scale)
	} else {
		p.list.add(q, b, box{0, 0, 1, 1}, from)
	}
	return nil
}
