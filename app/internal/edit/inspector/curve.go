package inspector

import (
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
)

// curveKeys returns the two keys of a list's items if that is a curve: the place along it, and the value there.
func curveKeys(list *schema.Field) (along, value *schema.Field) {
	if item := list.Find("0"); item != nil && len(item.Fields) == 2 && (item.Fields[0].Key == "life" || item.Fields[0].Key == "at") {
		return item.Fields[0], item.Fields[1]
	}
	return nil, nil
}

// curve is points in order, each with up to four numbers.
type curve struct {
	places []float32
	values []mgl32.Vec4
	colors bool
}

func (c *curve) at(place float32) mgl32.Vec4 {
	next := sort.Search(len(c.places), func(i int) bool { return c.places[i] > place })
	a, b := max(next-1, 0), min(next, len(c.places)-1)
	share := mgl32.Clamp((place-c.places[a])/max(c.places[b]-c.places[a], 1e-9), 0, 1)
	return c.values[a].Mul(1 - share).Add(c.values[b].Mul(share))
}

// drawCurve draws a graph of numbers, or a strip of colours. Points can be dragged, and a click elsewhere adds one.
func (f *form) drawCurve(at tomledit.Path, along string, value *schema.Field) {
	ui, c := f.UI, curve{}
	for _, n := range f.file.Find(at...).Children() {
		v := session.NumbersOf(n.Find(value.Key), []float64{1, 1, 1, 1})
		c.places, c.values = append(c.places, float32(n.Find(along).Number())), append(c.values, mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])})
		c.colors = c.colors || n.Find(value.Key).Kind() != tomledit.Number
	}
	box := f.next(map[bool]float32{true: 34, false: 70}[c.colors])
	box.CutRight(gutter)
	touch, plot := ui.Touch(box, f.id(at)+" curve"), box.Inset(7, 8)
	shown := f.curve.span
	if !touch.Held || touch.Pressed { // the axes keep still under a drag
		shown = [3]float32{min(slices.Min(c.places), 0), max(slices.Max(c.places), 1), 1}
		for _, v := range c.values {
			shown[2] = max(shown[2], v[0])
		}
	}
	point := func(i int) mgl32.Vec2 {
		x := (c.places[i] - shown[0]) / (shown[1] - shown[0])
		if c.colors {
			return plot.At(x, 0.5)
		}
		return plot.At(x, 1-c.values[i][0]/shown[2])
	}
	ui.Fill(box, ui.Theme.Well, ui.Theme.Radius)
	for x := float32(0); c.colors && x < plot.W; x += 2 {
		v := c.at(shown[0] + x/plot.W*(shown[1]-shown[0]))
		ui.Fill(widget.Box{X: plot.X + x, Y: plot.Y, W: 2, H: plot.H}, v.Vec3().Mul(1/max(v[0], v[1], v[2], 1)).Vec4(v[3]), 0)
	}
	if last := point(len(c.places) - 1); !c.colors {
		line := []mgl32.Vec2{{plot.X, point(0)[1]}}
		for i := range c.places {
			line = append(line, point(i))
		}
		ui.Stroke(ui.Theme.Accent, 1.5, append(line, mgl32.Vec2{plot.X + plot.W, last[1]})...)
	}
	near := -1
	for i := range c.places {
		ui.Dot(point(i), 5, ui.Theme.Well)
		if ui.Dot(point(i), 3.5, ui.Theme.Text); point(i).Sub(touch.From).Len() < 9 {
			near = i
		}
	}
	cursor := ui.Tick.Input.Cursor.Sub(plot.Min())
	place, height := shown[0]+mgl32.Clamp(cursor[0]/plot.W, 0, 1)*(shown[1]-shown[0]), max(1-cursor[1]/plot.H, 0)*shown[2]
	if touch.Pressed {
		f.curve = curveDrag{near, shown}
	}
	switch i := f.curve.point; {
	case touch.Pressed && touch.Left() && i < 0:
		v := c.at(place)
		given := session.Rounded(2, height)
		if c.colors {
			given = session.Rounded(3, v[:max(value.Size, 3)]...)
		}
		f.curve.point = sort.Search(len(c.places), func(i int) bool { return c.places[i] > place })
		item := tomledit.TableOf(tomledit.Pair(tomledit.Path{along}, session.Rounded(6, place)), tomledit.Pair(tomledit.Path{value.Key}, given))
		f.Session.Edit(f.file, func(t *tomledit.Text) error { return t.Insert(at, f.curve.point, item) })
	case touch.Left() && touch.Dragged && i >= 0 && i < len(c.places):
		fenced := slices.Concat(shown[:1], c.places, shown[1:2])
		f.set(at.At(i).To(along), tomledit.Numbers(float64(mgl32.Clamp(mgl32.Round(place, 2), fenced[i], fenced[i+2]))))
		if !c.colors {
			f.set(at.At(i).To(value.Key), session.Rounded(2, height))
		}
	}
}

type curveDrag struct {
	point int
	span  [3]float32 // the first place, the last, and the greatest value
}
