package canvas

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/app/widget"
	"github.com/sconce3d/sconce/decalfx/graph"
)

var (
	nodeFill, nodeRim = widget.Hex(0x2d3036), widget.Hex(0x111215)
	// sizeColors tell how many numbers a socket or a wire carries.
	sizeColors  = [5]mgl32.Vec4{widget.Hex(0x9aa0aa), widget.Hex(0x9aa0aa), widget.Hex(0x74c78a), widget.Hex(0xe3c65c), widget.Hex(0xd987c4)}
	groupColors = map[string]mgl32.Vec4{
		"Hooks": widget.Hex(0x7d4a2c), "Structure": widget.Hex(0x55466e), "Inputs": widget.Hex(0x2f5f5a), "Arithmetic": widget.Hex(0x3b4c66),
		"Vectors": widget.Hex(0x43497a), "Colours and gradients": widget.Hex(0x6b5f30), "Noises and patterns": widget.Hex(0x4a6138),
	}
)

// legibleZoom is the least at which ports have their names and values.
const legibleZoom = 0.55

// corner returns where a node's top left is on the screen.
func (p *Panel) corner(n *node) mgl32.Vec2 {
	if p.gesture.moving && p.selected[n.name] {
		return p.toScreen(n.at.Add(p.gesture.moved))
	}
	return p.toScreen(n.at)
}

// part returns a box of a node on the screen.
func (p *Panel) part(n *node, x, y, w, h float32) widget.Box {
	at := p.corner(n)
	return widget.Box{X: at[0] + x*p.zoom, Y: at[1] + y*p.zoom, W: w * p.zoom, H: h * p.zoom}
}

func (p *Panel) whole(n *node) widget.Box { return p.part(n, 0, 0, nodeWidth, n.size()[1]) }

// socketAt returns where a socket is on the screen, and its port.
func (p *Panel) socketAt(s socket) (mgl32.Vec2, graph.Port) {
	n := p.board.byName[s.node]
	if n == nil || portIndex(n.ports(s.input), s.port) < 0 {
		return p.UI.Tick.Input.Cursor, graph.Port{}
	}
	index := portIndex(n.ports(s.input), s.port)
	return p.corner(n).Add(n.place(s.input, index).Mul(p.zoom)), n.ports(s.input)[index]
}

func (p *Panel) drawWires() {
	for _, n := range p.board.nodes {
		for i, source := range n.wires {
			if source != (socket{}) {
				from, port := p.socketAt(source)
				p.drawWire(from, p.corner(n).Add(n.place(true, i).Mul(p.zoom)), sizeColors[port.Size], p.selected[n.name] || p.selected[source.node])
			}
		}
	}
}

func (p *Panel) drawWire(from, to mgl32.Vec2, ink mgl32.Vec4, bright bool) {
	reach := min(max(mgl32.Abs(to[0]-from[0])/2, 30*p.zoom), 120*p.zoom)
	if !p.UI.Shows(widget.Box{X: min(from[0], to[0]) - reach, Y: min(from[1], to[1]) - 2, W: mgl32.Abs(to[0]-from[0]) + 2*reach, H: mgl32.Abs(to[1]-from[1]) + 4}) {
		return
	}
	if !bright { // and not by alpha, which would show the joints
		ink = ink.Vec3().Mul(0.45).Vec4(1)
	}
	pieces, last := min(int(to.Sub(from).Len()/18)+6, 24), from
	for i := 1; i <= pieces; i++ {
		// Shorter pieces at the ends, where it bends.
		t := float32(i) / float32(pieces)
		t = (t + t*t*(3-2*t)) / 2
		next := from.Add(to.Sub(from).Mul(t * t * (3 - 2*t)))
		next[0] += 3 * reach * t * (1 - t) * (1 - 2*t)
		p.UI.Stroke(ink, max(1.75*p.zoom, 1), last, next)
		last = next
	}
}

func (p *Panel) drawNode(n *node) {
	ui, box := p.UI, p.whole(n)
	if !ui.Shows(box.Inset(-8, -8)) {
		return
	}
	defer func(theme widget.Theme) { ui.Theme = theme }(ui.Theme)
	// In steps, since each size of text is rasterised anew.
	ui.Theme.TextSize, ui.Theme.Radius = max(mgl32.Round(23*p.zoom, 0)/2, 6), 3*p.zoom
	radius, rim, width := 5*p.zoom, nodeRim, float32(1)
	if p.selected[n.name] {
		rim, width = ui.Theme.Accent, 1.5
	} else if p.faultOf(n) != nil {
		rim, width = ui.Theme.Error, 1.5
	}
	ui.Fill(box.Inset(-width, -width), rim, radius+width)
	ui.Fill(box, nodeFill, radius)
	head := p.part(n, 0, 0, nodeWidth, headHeight)
	ui.Clip(head, func() { ui.Fill(box, cmp.Or(groupColors[n.kind.Group], ui.Theme.Raised), radius) })
	head = head.Inset(8*p.zoom, 0)
	if ui.Tip(head, n.kind.Doc); p.zoom >= legibleZoom && !strings.HasPrefix(n.name, n.kind.Name) {
		ui.Text(head.CutRight(min(ui.Width(n.kind.Name)+2, max(head.W-ui.Width(n.name)-6, 0))), n.kind.Name, widget.Faded(ui.Theme.Text, 0.5), 1)
	}
	ui.Label(head, n.name, ui.Theme.Text)
	tile, inputWidth := p.part(n, nodeWidth-tileSide-padding, headHeight+padding, tileSide, tileSide), float32(nodeWidth-tileSide-2*padding)
	if n.outputRows() > 0 {
		tile.X, inputWidth = box.X+padding*p.zoom, nodeWidth-2*padding
	}
	p.preview.draw(ui, tile, n.Tile)
	for i, port := range n.Outputs {
		if row := p.drawSocket(n, false, i, sizeColors[port.Size], true); n.outputRows() > 0 && p.zoom >= legibleZoom {
			ui.Text(p.part(n, tileSide, row, nodeWidth-tileSide-10, portHeight), port.Name, ui.Theme.Text, 1)
		}
	}
	for i, port := range n.Inputs {
		wired := n.wires[i] != socket{}
		if row := p.drawSocket(n, true, i, sizeColors[port.Size], wired); p.zoom >= legibleZoom {
			p.drawInput(n, port, p.part(n, 10, row, inputWidth-10, portHeight), wired)
		}
	}
	if n.kind.Name == "parameter" && p.zoom >= legibleZoom {
		p.drawValue(p.part(n, padding, headHeight+padding, inputWidth-padding, portHeight), pathOf(n.name, "default"), n.table.Find("default"), nil, p.describe(n).Find("default"))
	}
}

// drawSocket returns the top of its row.
func (p *Panel) drawSocket(n *node, input bool, index int, ink mgl32.Vec4, filled bool) float32 {
	place := n.place(input, index)
	at := p.corner(n).Add(place.Mul(p.zoom))
	if p.UI.Drawn != nil {
		p.UI.Name(n.name+map[bool]string{true: " < ", false: " > "}[input]+n.ports(input)[index].Name, widget.Box{X: at[0] - 1, Y: at[1] - 1, W: 2, H: 2})
	}
	if p.UI.Dot(at, 4.25*p.zoom, ink); !filled {
		p.UI.Dot(at, 2.75*p.zoom, p.UI.Theme.Well)
	}
	return place[1] - portHeight/2
}

func (p *Panel) drawInput(n *node, port graph.Port, row widget.Box, wired bool) {
	ui := p.UI
	given, ink := n.table.Find("in", port.Name), ui.Theme.Text
	switch source, swizzle := n.wires[portIndex(n.Inputs, port.Name)], given.Text(); {
	case wired:
		if swizzle = strings.TrimPrefix(swizzle, source.node); swizzle != "" {
			ui.Text(row, strings.TrimPrefix(swizzle, "."+source.port), ui.Theme.Dim, 1)
		}
	case given != nil || port.Default != nil:
		p.drawValue(row.CutRight(row.W*0.46), tomledit.Path{"node", n.name, "in", port.Name}, given, port.Default, nil)
	default:
		ink = ui.Theme.Dim
	}
	ui.Label(row, port.Name, ink)
}

// drawValue draws a number or a colour. The inspector has the rest.
func (p *Panel) drawValue(box widget.Box, at tomledit.Path, n *tomledit.Node, defaults []float32, bounds *schema.Field) {
	ui, file, id := p.UI, p.board.file, at.String()
	numbers, r := n.Numbers(), widget.Range{Soft: true}
	for i := 0; n == nil && i < len(defaults); i++ {
		numbers = append(numbers, float64(defaults[i]))
	}
	if bounds != nil {
		r.Low, r.High = bounds.Low, bounds.High
	}
	switch box = box.Inset(0, p.zoom); {
	case len(numbers) == 1:
		ui.Slider(box, id, numbers[0], r, func(x float64) { p.Session.Set(file, at, tomledit.Numbers(x)) })
	case len(numbers) == 3 && slices.Min(numbers) >= 0 || strings.HasPrefix(n.Text(), "#"):
		c := session.NumbersOf(n, make([]float64, 3))
		ui.Color(box, id, mgl32.Vec3{float32(c[0]), float32(c[1]), float32(c[2])}, true, func(c mgl32.Vec3) { p.Session.Set(file, at, session.Rounded(4, c[:]...)) })
	default:
		ui.Text(box, strings.Trim(string(cmp.Or(file.Source(n), tomledit.Numbers(numbers...))), `[]"`), ui.Theme.Dim, 1)
	}
}

// faultOf returns a node's own fault, or one that the GPU's compiler has found in it.
func (p *Panel) faultOf(n *node) *graph.Error { return cmp.Or(n.Err, p.preview.faults[n.name]) }

func (p *Panel) drawFaults() {
	ui := p.UI
	for _, n := range p.board.nodes {
		if fault, box := p.faultOf(n), p.whole(n); fault != nil && ui.Shows(box) {
			note := widget.Box{X: box.X, Y: box.Y + box.H + 6, W: max(box.W, 180)}
			note.H = ui.Paragraph(widget.Box{W: note.W - 12}, fault.Message, mgl32.Vec4{}) + 8
			ui.Fill(note, widget.Hex(0x46211f), ui.Theme.Radius)
			ui.Paragraph(note.Inset(6, 4), fault.Message, widget.Hex(0xffb3ab))
		}
	}
}
