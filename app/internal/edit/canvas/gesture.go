package canvas

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/widget"
)

// gesture is what the mouse is doing: dragging a wire, moving nodes, or boxing some in.
type gesture struct {
	wire   socket
	moving bool
	moved  mgl32.Vec2 // in the graph's units; the file has it only once they are let go
}

func (p *Panel) nodeAt(point mgl32.Vec2) *node {
	for _, n := range slices.Backward(p.board.nodes) {
		if p.whole(n).Contains(point) {
			return n
		}
	}
	return nil
}

// nearest returns the socket nearest to a point, within some reach, that is on a side which fits.
func (p *Panel) nearest(point mgl32.Vec2, reach float32, fits func(input bool) bool) (found socket) {
	for _, n := range p.board.nodes {
		for _, input := range [...]bool{true, false} {
			for i, port := range n.ports(input) {
				if away := p.corner(n).Add(n.place(input, i).Mul(p.zoom)).Sub(point).Len(); away < reach && fits(input) {
					found, reach = socket{n.name, port.Name, input}, away
				}
			}
		}
	}
	return found
}

func (p *Panel) obey(touch widget.Touch) {
	ui, g := p.UI, &p.gesture
	in := &ui.Tick.Input
	if notches := ui.Wheel(p.box); notches != (mgl32.Vec2{}) {
		fixed := p.toGraph(in.Cursor)
		p.zoom = mgl32.Clamp(p.zoom*float32(math.Pow(1.125, float64(notches[1]))), leastZoom, mostZoom)
		p.origin = p.origin.Add(in.Cursor.Sub(p.toScreen(fixed))).Sub(mgl32.Vec2{30 * notches[0], 0})
	}
	switch {
	case touch.Click(engine.MouseRight):
		p.AddAtCursor()
	case touch.Held && (!touch.Left() || in.Held(engine.KeyAlt)):
		if !touch.Pressed {
			p.origin = p.origin.Add(in.Motion)
		}
	case touch.Left():
		if touch.Pressed {
			p.press(touch.From, in.Held(engine.KeyShift) || in.Held(engine.KeyControl))
		}
		p.drag(touch)
	}
	if touch.Released || !touch.Held {
		*g = gesture{}
	}
}

func (p *Panel) press(at mgl32.Vec2, adding bool) {
	g, n := &p.gesture, p.nodeAt(at)
	switch g.wire = p.nearest(at, max(9*p.zoom, 5), func(bool) bool { return true }); {
	case g.wire != socket{}:
	case n != nil && adding && p.selected[n.name]:
		delete(p.selected, n.name)
	case n != nil:
		if !adding && !p.selected[n.name] {
			p.Select()
		}
		p.selected[n.name], p.current, g.moving = true, n.name, true
	case !adding:
		p.Select()
	}
}

func (p *Panel) drag(touch widget.Touch) {
	const grid = 10
	ui, g := p.UI, &p.gesture
	cursor := ui.Tick.Input.Cursor
	switch n := p.nodeAt(cursor); {
	case touch.Double && n == nil && g.wire == socket{}:
		p.AddAtCursor()
	case touch.Double && n != nil && n.kind.Name == "subgraph":
		if inner := p.Session.OpenFile(p.board.file, p.board.file.Find(pathOf(n.name, "file")...).Text()); inner != nil {
			p.trail, p.Session.Graph = append(p.trail, p.board.file), inner
		}
	case !touch.Dragged:
	case g.wire != socket{}:
		p.dragWire(touch.Released)
	case g.moving:
		moved := cursor.Sub(touch.From).Mul(1 / p.zoom / grid)
		if g.moved = (mgl32.Vec2{mgl32.Round(moved[0], 0), mgl32.Round(moved[1], 0)}).Mul(grid); touch.Released {
			for _, n := range p.chosen() {
				n.at = n.at.Add(g.moved)
				p.Session.Set(p.board.file, pathOf(n.name, "at"), session.Rounded(0, n.at[:]...))
			}
		}
	default:
		box := widget.Box{X: min(cursor[0], touch.From[0]), Y: min(cursor[1], touch.From[1]), W: mgl32.Abs(cursor[0] - touch.From[0]), H: mgl32.Abs(cursor[1] - touch.From[1])}
		ui.Fill(box, widget.Faded(ui.Theme.Accent, 0.12), 2)
		for _, n := range p.board.nodes {
			if touch.Released && box.Touches(p.whole(n)) {
				p.selected[n.name], p.current = true, n.name
			}
		}
	}
}

func (p *Panel) dragWire(released bool) {
	g, cursor := &p.gesture, p.UI.Tick.Input.Cursor
	// A wire that is pulled off its input stays on its output.
	if n := p.board.byName[g.wire.node]; g.wire.input && n != nil && portIndex(n.Inputs, g.wire.port) >= 0 {
		if source := n.wires[portIndex(n.Inputs, g.wire.port)]; source != (socket{}) {
			p.disconnect(g.wire)
			g.wire, g.moving = source, true
		}
	}
	other := p.nearest(cursor, max(24*p.zoom, 12), func(input bool) bool { return input != g.wire.input })
	from, port := p.socketAt(g.wire)
	to, _ := p.socketAt(other)
	if g.wire.input {
		from, to = to, from
	}
	switch p.drawWire(from, to, sizeColors[port.Size], true); {
	case !released:
	case other != socket{} && other.node != g.wire.node:
		p.connect(g.wire, other)
	case p.nodeAt(cursor) == nil && !g.moving && p.box.Contains(cursor):
		p.openAdd(widget.Box{X: cursor[0], Y: cursor[1]}, p.toGraph(cursor), g.wire)
	}
}
