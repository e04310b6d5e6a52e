package canvas

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/widget"
	"github.com/sconce3d/sconce/decalfx/graph"
)

// AddAtCursor offers the kinds of node, for a new one under the mouse.
func (p *Panel) AddAtCursor() {
	cursor := p.UI.Tick.Input.Cursor
	if !p.box.Contains(cursor) {
		cursor = p.toScreen(p.freeSpot())
	}
	p.openAdd(widget.Box{X: cursor[0], Y: cursor[1]}, p.toGraph(cursor), socket{})
}

// freeSpot returns the place nearest to the panel's middle where a new node covers none.
func (p *Panel) freeSpot() (spot mgl32.Vec2) {
	middle, nearest := p.toGraph(p.box.At(0.5, 0.5)).Sub(mgl32.Vec2{nodeWidth / 2, 45}), float32(math.MaxFloat32)
	for i := range 21 * 21 {
		off := mgl32.Vec2{float32(i%21 - 10), float32(i/21 - 10)}.Mul(50)
		at := p.toScreen(middle.Add(off))
		box := widget.Box{X: at[0], Y: at[1], W: nodeWidth * p.zoom, H: 90 * p.zoom}.Inset(-8*p.zoom, -8*p.zoom)
		if off.Len() < nearest && !slices.ContainsFunc(p.board.nodes, func(n *node) bool { return p.whole(n).Touches(box) }) {
			spot, nearest = off, off.Len()
		}
	}
	return middle.Add(spot)
}

// openAdd offers the kinds, and the graphs beside this one. The new node is wired to a socket, unless that is zero.
func (p *Panel) openAdd(under widget.Box, at mgl32.Vec2, wire socket) {
	menu, group := widget.Menu{Under: under}, ""
	if wire.input {
		at[0] -= nodeWidth
	}
	for _, k := range graph.Kinds() {
		if k.Group != group {
			group, menu.Items = k.Group, append(menu.Items, widget.Item{Label: k.Group, Heading: true})
		}
		if k.Name != "subgraph" {
			menu.Items = append(menu.Items, widget.Item{Label: session.Title(k.Name), Tip: k.Doc, Do: func() { p.add(k.Name, starter(k), at, wire) }})
		}
	}
	subgraph := func(file string) {
		p.add("subgraph", tomledit.TableOf(`kind = "subgraph", at = 0`, "file = "+tomledit.Quoted(file)), at, wire)
	}
	menu.Items = append(menu.Items, widget.Item{Label: "Subgraphs", Heading: true}, widget.Item{Label: "New subgraph", Do: func() {
		name, _ := p.Session.Find(p.Session.Scene, p.Session.NewFile("subgraph", newSubgraph)) // it lies beside the scene
		subgraph(document.Relative(p.board.file.Name, name))
	}})
	for _, file := range p.Session.Files(p.board.file, session.GraphFile, ".toml") {
		menu.Items = append(menu.Items, widget.Item{Label: file, Do: func() { subgraph(file) }})
	}
	p.UI.Open(menu)
}

const newSubgraph = `version = 1

[node.a]
kind = "parameter"
at = [0, 0]
default = 0.5

[node.result]
kind = "output"
at = [460, 0]
in.value = "a"
`

// starter returns a node that has all that it needs.
func starter(k graph.Kind) tomledit.Value {
	pairs := []tomledit.Value{"kind = " + tomledit.Quoted(k.Name), "at = 0"}
	if more := map[string]tomledit.Value{
		"parameter": "default = 0.5", "code": `size = 1, code = "return a;", in.a = 0.5`,
		"ramp": `stops = [{ at = 0, value = "#000000" }, { at = 1, value = "#ffffff" }]`,
	}[k.Name]; more != "" {
		pairs = append(pairs, more)
	}
	for _, port := range k.Inputs {
		if !port.Optional {
			pairs = append(pairs, tomledit.Pair(tomledit.Path{"in", port.Name}, "0.5"))
		}
	}
	return tomledit.TableOf(pairs...)
}

func (p *Panel) unused(name string) string {
	return session.Unused(name, "_", func(name string) bool { return p.board.file.Find("node", name) != nil })
}

func (p *Panel) add(kind string, table tomledit.Value, at mgl32.Vec2, wire socket) {
	name := p.unused(kind)
	p.Session.Set(p.board.file, pathOf(name), table.With(tomledit.Path{"at"}, session.Rounded(-1, at[:]...)))
	p.board.follow(p.Session, p.UI.Tick.Time)
	p.Select(name)
	if n := p.board.byName[name]; n != nil && wire != (socket{}) && len(n.ports(!wire.input)) > 0 {
		p.connect(wire, socket{name, n.ports(!wire.input)[0].Name, !wire.input})
	}
}

// connect wires an output and an input, in either order. It picks the first numbers of an output that has too many.
func (p *Panel) connect(from, to socket) {
	if from.input {
		from, to = to, from
	}
	_, output := p.socketAt(from)
	_, input := p.socketAt(to)
	wire := from.node
	if n := p.board.byName[from.node]; n != nil && len(n.Outputs) > 1 {
		wire += "." + from.port
	}
	if input.Size > 0 && output.Size > input.Size {
		wire += "." + "xyzw"[:input.Size]
	}
	p.Session.Set(p.board.file, pathOf(to.node, "in", to.port), tomledit.Quoted(wire))
}

// disconnect leaves a number in an input that must have something.
func (p *Panel) disconnect(input socket) {
	value := tomledit.Value("")
	if _, port := p.socketAt(input); !port.Optional {
		value = "0.5"
	}
	p.Session.Set(p.board.file, pathOf(input.node, "in", input.port), value)
}

// Delete removes the selected nodes, and the wires that they feed.
func (p *Panel) Delete() {
	var paths []tomledit.Path
	for _, n := range p.board.nodes {
		for i, source := range n.wires {
			if p.selected[source.node] && !p.selected[n.name] {
				p.disconnect(socket{n.name, n.Inputs[i].Name, true})
			}
		}
		if p.selected[n.name] {
			paths = append(paths, pathOf(n.name))
			p.renameParameter(n, "")
		}
	}
	p.Session.Edit(p.board.file, func(t *tomledit.Text) error { return t.Remove(paths...) })
	p.Select()
}

// Copy returns the selected nodes, as a part of a graph's file.
func (p *Panel) Copy() string {
	text := tomledit.Parse(nil)
	for _, n := range p.chosen() {
		p.Session.Check(text.Set(pathOf(n.name), p.board.file.Source(p.board.file.Find("node", n.name))))
	}
	return string(text.Bytes())
}

// Paste adds the nodes of such a part under the mouse, or else beside where they were. Their wires to each other follow them.
func (p *Panel) Paste(part string) {
	from, renamed := tomledit.Parse([]byte(part)), map[string]string{}
	tables := from.Find("node").Children()
	for _, table := range tables {
		renamed[table.Key] = session.Unused(table.Key, "_", func(name string) bool {
			return p.board.byName[name] != nil || slices.Contains(slices.Collect(maps.Values(renamed)), name)
		})
	}
	place := func(table *tomledit.Node) mgl32.Vec2 {
		return mgl32.Vec2{float32(table.Find("at", "0").Number()), float32(table.Find("at", "1").Number())}
	}
	offset := mgl32.Vec2{30, 30}
	if cursor := p.UI.Tick.Input.Cursor; len(tables) > 0 && p.box.Contains(cursor) {
		offset = p.toGraph(cursor).Sub(place(tables[0]))
	}
	for _, table := range tables {
		at := place(table).Add(offset)
		value := from.Source(table).With(tomledit.Path{"at"}, session.Rounded(-1, at[:]...))
		for _, input := range table.Find("in").Children() {
			if source, _, _ := strings.Cut(input.Text(), "."); renamed[source] != "" {
				value = value.With(tomledit.Path{"in", input.Key}, tomledit.Quoted(renamed[source]+input.Text()[len(source):]))
			}
		}
		p.Session.Set(p.board.file, pathOf(renamed[table.Key]), value)
	}
	p.Select(slices.Sorted(maps.Values(renamed))...)
}
