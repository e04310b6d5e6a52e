// Package canvas is the panel in which a node graph is edited.
package canvas

import (
	"maps"
	"math"
	"path"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/widget"
	"github.com/sconce3d/sconce/decalfx/graph"
)

// Panel shows the session's graph.
type Panel struct {
	Session *session.Session
	UI      *widget.UI

	board board
	// The pan and zoom: where the graph's origin is in the panel, and how many points one of its units takes.
	origin mgl32.Vec2
	zoom   float32
	box    widget.Box
	// trail has the graphs from which this one was entered as a subgraph.
	trail []*document.File

	selected map[string]bool
	current  string
	gesture  gesture
	preview  preview
}

const leastZoom, mostZoom = 0.25, 2

func (p *Panel) toScreen(at mgl32.Vec2) mgl32.Vec2 {
	return p.box.Min().Add(p.origin).Add(at.Mul(p.zoom))
}
func (p *Panel) toGraph(at mgl32.Vec2) mgl32.Vec2 {
	return at.Sub(p.box.Min()).Sub(p.origin).Mul(1 / p.zoom)
}

// Draw draws the panel, if a graph is open. The view that renders its previews is put at eye, the viewport's camera,
// so that no probes are lit anywhere else for it.
func (p *Panel) Draw(box widget.Box, eye asset.Transform) {
	ui, s := p.UI, p.Session
	head := box.CutTop(30)
	if p.box = box; p.board.file != s.Graph {
		p.board, p.preview = board{file: s.Graph}, preview{}
		p.board.follow(s, ui.Tick.Time)
		p.Select()
		p.Frame()
	}
	p.board.follow(s, ui.Tick.Time)
	p.preview.follow(p, eye)
	ui.Fill(box, widget.Hex(0x1c1d21), 0)
	ui.Clip(box, func() {
		p.drawGrid()
		p.drawWires()
		top := p.nodeAt(ui.Tick.Input.Cursor)
		for _, n := range p.board.nodes {
			ui.Inert(n != top, func() { p.drawNode(n) })
		}
		p.drawFaults()
		p.obey(ui.Touch(box, "graph"))
	})
	p.drawHead(head)
}

func (p *Panel) drawHead(box widget.Box) {
	ui, s := p.UI, p.Session
	ui.Fill(box, ui.Theme.Panel, 0)
	box = box.Inset(6, 4)
	name, fault := path.Base(s.Graph.Name), p.fault()
	if icon.Cross.Button(ui, box.CutRight(box.H), "Close the graph", false) {
		if s.Graph = nil; len(p.trail) > 0 {
			s.Graph, p.trail = p.trail[len(p.trail)-1], p.trail[:len(p.trail)-1]
		}
	}
	if icon.Frame.Button(ui, box.CutRight(box.H), "Frame the nodes (F)", false) {
		p.Frame()
	}
	icon.Graph.Draw(ui, box.CutLeft(box.H+4), ui.Theme.Dim)
	ui.Label(box.CutLeft(min(ui.Width(name)+14, box.W/2)), name, ui.Theme.Text)
	if button := box.CutLeft(76); ui.Button(button, "Add node") {
		p.openAdd(button, p.freeSpot(), socket{})
	}
	if fault != nil {
		ui.Label(box.Inset(10, 0), fault.Message, ui.Theme.Error)
	}
}

// fault returns the graph's first fault that is no node's, or nil.
func (p *Panel) fault() *graph.Error {
	if fault := p.board.fault; fault != nil && p.board.byName[fault.Node] == nil {
		return fault
	}
	return nil
}

func (p *Panel) drawGrid() {
	pitch := 40 * p.zoom
	for pitch < 30 {
		pitch *= 2
	}
	first := func(axis int) float32 { return float32(math.Mod(float64(p.origin[axis]), float64(pitch))) }
	line := widget.Faded(p.UI.Theme.Panel, 0.6)
	for x := first(0); x < p.box.W; x += pitch {
		p.UI.Fill(widget.Box{X: p.box.X + x, Y: p.box.Y, W: 1, H: p.box.H}, line, 0)
	}
	for y := first(1); y < p.box.H; y += pitch {
		p.UI.Fill(widget.Box{X: p.box.X, Y: p.box.Y + y, W: p.box.W, H: 1}, line, 0)
	}
}

// Frame brings the selected nodes into view, or with none all.
func (p *Panel) Frame() {
	low, high := mgl32.Vec2{math.MaxFloat32, math.MaxFloat32}, mgl32.Vec2{-math.MaxFloat32, -math.MaxFloat32}
	for _, n := range p.board.nodes {
		for axis := 0; axis < 2 && (len(p.selected) == 0 || p.selected[n.name]); axis++ {
			low[axis], high[axis] = min(low[axis], n.at[axis]), max(high[axis], n.at[axis]+n.size()[axis])
		}
	}
	if low[0] > high[0] {
		low, high = mgl32.Vec2{}, mgl32.Vec2{}
	}
	size := high.Sub(low)
	p.zoom = mgl32.Clamp(min((p.box.W-40)/max(size[0], 1), (p.box.H-30)/max(size[1], 1)), leastZoom, 1)
	p.origin = p.box.Size().Sub(low.Add(high).Mul(p.zoom)).Mul(0.5)
}

// Select replaces the selection.
func (p *Panel) Select(names ...string) {
	p.selected, p.current = map[string]bool{}, ""
	for _, name := range names {
		p.selected[name], p.current = true, name
	}
}

// Any reports whether a node is selected.
func (p *Panel) Any() bool { return len(p.chosen()) > 0 }

// SelectAll selects every node.
func (p *Panel) SelectAll() { p.Select(slices.Sorted(maps.Keys(p.board.byName))...) }

// chosen returns the selected nodes, in the file's order.
func (p *Panel) chosen() []*node {
	return slices.DeleteFunc(slices.Clone(p.board.nodes), func(n *node) bool { return !p.selected[n.name] })
}
