package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/widget"
)

// handlePoints is the length of an axis on the screen, and gripPoints how near the mouse must come.
const handlePoints, gripPoints = 80, 8

var axisColors = [4]mgl32.Vec4{widget.Hex(0xf0554d), widget.Hex(0x7ccf4a), widget.Hex(0x4d94ff), widget.Hex(0xf2f2f2)}

// handle is something to drag: along an axis, across it, or round it. Axis 3 is towards the eye.
type handle struct {
	axis   int
	across bool
	points []mgl32.Vec3
}

// gizmo is where the handles are.
type gizmo struct {
	centre mgl32.Vec3
	axes   [4]mgl32.Vec3
	length float32
}

func (p *Panel) gizmo() (g gizmo, shown bool) {
	pose, placed := p.Session.Pose(p.Session.Current())
	g = gizmo{centre: pose.World.Position, length: handlePoints * p.lens.metresAPoint(pose.World.Position)}
	for i, axis := range axes {
		if g.axes[i] = axis; p.Local || p.Tool == Scale {
			g.axes[i] = pose.World.Rotation.Rotate(axis)
		}
	}
	g.axes[3] = p.lens.view.Transform.Position.Sub(g.centre).Normalize()
	return g, placed && p.lens.depth(g.centre) > 4*p.lens.view.Camera.Near
}

// handles leaves out those that are seen edge on.
func (g *gizmo) handles(tool Tool) (all []handle) {
	if tool != Turn {
		all = append(all, handle{3, true, []mgl32.Vec3{g.centre, g.centre}})
	}
	for i := range axes {
		along, u, v := g.axes[i].Mul(g.length), g.axes[(i+1)%3].Mul(g.length), g.axes[(i+2)%3].Mul(g.length)
		facing := mgl32.Abs(g.axes[i].Dot(g.axes[3]))
		if tool == Turn {
			all = append(all, handle{i, false, circle(g.centre, u, v)})
		} else if facing < 0.98 {
			all = append(all, handle{i, false, []mgl32.Vec3{g.centre.Add(along.Mul(0.2)), g.centre.Add(along)}})
		}
		if at := func(a, b float32) mgl32.Vec3 { return g.centre.Add(u.Mul(a)).Add(v.Mul(b)) }; tool == Move && facing > 0.2 {
			all = append(all, handle{i, true, []mgl32.Vec3{at(0.3, 0.3), at(0.46, 0.3), at(0.46, 0.46), at(0.3, 0.46), at(0.3, 0.3)}})
		}
	}
	return all
}

// gripped returns the index of the handle nearest to a point of the screen, or -1, and the place on it.
func (p *Panel) gripped(handles []handle, cursor mgl32.Vec2) (index int, at mgl32.Vec3) {
	index, nearest := -1, float32(gripPoints)
	for i, h := range handles {
		for k := 1; k < len(h.points); k++ {
			a, _ := p.lens.point(h.points[k-1])
			b, _ := p.lens.point(h.points[k])
			ab, off := b.Sub(a), cursor.Sub(a)
			if away := off.Sub(ab.Mul(mgl32.Clamp(off.Dot(ab)/max(ab.Dot(ab), 1e-9), 0, 1))).Len(); away < nearest {
				index, nearest, at = i, away, h.points[k]
			}
		}
	}
	return index, at
}

func (p *Panel) drawHandles(touch widget.Touch) {
	ui := p.UI
	g, shown := p.gizmo()
	if !shown {
		return
	}
	if touch.Pressed && touch.Left() && !ui.Tick.Input.Held(engine.KeyAlt) {
		handles := g.handles(p.Tool)
		if i, at := p.gripped(handles, touch.From); i >= 0 {
			p.grab(g, handles[i], at)
		}
	}
	if p.drag != nil && touch.Dragged {
		p.drag.follow(p, touch)
		g, _ = p.gizmo()
	}
	handles, hot := g.handles(p.Tool), -1
	if touch.Hover && !touch.Held {
		hot, _ = p.gripped(handles, ui.Tick.Input.Cursor)
	}
	for i, h := range handles {
		ink := axisColors[h.axis]
		if d := p.drag; i == hot || d != nil && d.axis == h.axis && d.across == h.across {
			ink = widget.Hex(0xffe066)
		}
		p.drawHandle(h, ink)
	}
}

func (p *Panel) drawHandle(h handle, ink mgl32.Vec4) {
	ui := p.UI
	from, _ := p.lens.point(h.points[0])
	end, _ := p.lens.point(h.points[max(len(h.points)/8, 1)]) // on a ring, between two axes
	around := func(side float32) widget.Box {
		return widget.Box{X: end[0] - side/2, Y: end[1] - side/2, W: side, H: side}
	}
	switch {
	case h.axis == 3:
		ui.Dot(end, 4, ink)
	case h.across:
		p.lens.stroke(ink, 1.5, h.points...)
	case p.Tool == Turn:
		p.lens.stroke(ink, 2.25, h.points...)
	case p.Tool == Scale:
		ui.Stroke(ink, 2.25, from, end)
		ui.Fill(around(9), ink, 1.5)
	default:
		back := from.Sub(end).Normalize()
		side := mgl32.Vec2{-back[1], back[0]}
		ui.Stroke(ink, 2.25, from, end)
		for _, spread := range [...]float32{-3.5, -1.75, 1.75, 3.5} {
			ui.Stroke(ink, 1.75, end.Sub(back.Mul(2)), end.Add(back.Mul(10)).Add(side.Mul(spread)))
		}
	}
	if !h.across {
		ui.Name("handle "+"XYZ"[h.axis:h.axis+1], around(2))
	}
}
