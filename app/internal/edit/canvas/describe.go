package canvas

import (
	"errors"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/edit/icon"
	"github.com/sconce3d/sconce/app/internal/edit/inspector"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/decalfx/graph"
)

// Subject returns the node that was last selected, for the inspector. Its Field is nil if there is none.
func (p *Panel) Subject() inspector.Subject {
	n := p.board.byName[p.current]
	if n == nil || !p.selected[n.name] || p.board.file != p.Session.Graph {
		return inspector.Subject{}
	}
	subject := inspector.Subject{
		Icon: icon.Graph, Title: session.Title(n.kind.Name), Note: strings.ReplaceAll(n.kind.Doc, "`", ""), File: p.board.file, Path: pathOf(n.name), Field: p.describe(n),
		Name: n.name, Rename: func(name string) { p.rename(n, strings.ReplaceAll(strings.TrimSpace(name), " ", "_")) },
	}
	if fault := p.faultOf(n); fault != nil {
		subject.Fault = errors.New(fault.Message)
	}
	return subject
}

func numbers(key string, size int) *schema.Field {
	return &schema.Field{Key: key, Kind: schema.Numbers, Size: max(size, 1), Even: size > 1, Sizable: size == 0, Soft: true, Default: make([]float64, max(size, 1))}
}

func (p *Panel) describe(n *node) *schema.Field {
	table, root := n.table, &schema.Field{Kind: schema.Table}
	add := func(fields ...*schema.Field) { root.Fields = append(root.Fields, fields...) }
	inputs := &schema.Field{Key: "in", Kind: schema.Table, Required: true}
	for _, port := range n.Inputs {
		inputs.Fields = append(inputs.Fields, describeInput(port, table.Find("in", port.Name)))
	}
	switch n.kind.Name {
	case "parameter":
		value, span := numbers("default", 0), numbers("range", 2)
		value.Required, span.Even, span.Unset, span.Default = true, false, true, []float64{0, max(slices.Max(append(table.Find("default").Numbers(), 1)), 1)}
		if given := table.Find("range").Numbers(); len(given) == 2 {
			value.Low, value.High = given[0], given[1]
		}
		add(value, span, &schema.Field{Key: "doc", Kind: schema.Text})
	case "ramp":
		stops := &schema.Field{Key: "stops", Kind: schema.List, Starter: "{ at = 0, value = 1 }", Required: true}
		for i := range table.Find("stops").Children() {
			value := numbers("value", 0)
			if table.Find("stops").Children()[i].Find("value").Kind() != tomledit.Number {
				value.Soft, value.High = false, math.MaxFloat32
			}
			stops.Fields = append(stops.Fields, &schema.Field{Key: strconv.Itoa(i), Kind: schema.Table, Fields: []*schema.Field{numbers("at", 1), value}})
		}
		add(stops)
	case "code":
		add(&schema.Field{Key: "code", Kind: schema.Text, Lines: true, Required: true},
			&schema.Field{Key: "size", Kind: schema.Numbers, Size: 1, Whole: true, Low: 1, High: 4, Required: true, Doc: "How many numbers it returns"})
		inputs.Kind = schema.Free
	case "subgraph":
		add(&schema.Field{Key: "file", Kind: schema.File, Extensions: []string{".toml"}, Graph: true, Required: true})
	}
	add(inputs)
	return root
}

func describeInput(port graph.Port, given *tomledit.Node) *schema.Field {
	if wire := given.Text(); wire != "" && wire[0] != '#' {
		return &schema.Field{Key: port.Name, Kind: schema.Text, Required: !port.Optional, Doc: "A wire. End it in such as .x or .rgb to pick numbers."}
	}
	f := numbers(port.Name, port.Size)
	if f.Required, f.Unset = !port.Optional, port.Default == nil; port.Size == 3 {
		f.Kind = schema.Color
	}
	for i := 0; i < len(f.Default) && port.Default != nil; i++ {
		f.Default[i] = float64(port.Default[i%len(port.Default)])
	}
	return f
}

func (p *Panel) rename(n *node, name string) {
	s, file := p.Session, p.board.file
	if name == n.name || !s.Check((&graph.Graph{Name: path.Base(file.Name), Nodes: map[string]graph.Node{name: {Kind: "time"}}}).Validate()) {
		return
	}
	if !s.Edit(file, func(t *tomledit.Text) error { return t.Rename(pathOf(n.name), name) }) {
		return
	}
	wires := map[*tomledit.Node]string{}
	for _, table := range file.Find("node").Children() {
		for _, input := range table.Find("in").Children() {
			if source, _, _ := strings.Cut(input.Text(), "."); source == n.name {
				wires[input] = name + input.Text()[len(source):]
			}
		}
	}
	s.Edit(file, func(t *tomledit.Text) error { return t.SetStrings(wires) })
	p.renameParameter(n, name)
	p.Select(name)
}

// renameParameter follows a parameter's node wherever the scene sets it. With no name, it is no longer set.
func (p *Panel) renameParameter(n *node, name string) {
	s := p.Session
	var paths []tomledit.Path
	if n.kind.Name != "parameter" {
		return
	}
	s.Scene.Find().Walk(func(table *tomledit.Node) {
		if shader := table.Find("shader").Text(); strings.HasSuffix(strings.ToLower(shader), ".toml") {
			if file, _ := s.Find(s.Scene, shader); file == p.board.file.Name {
				for _, holder := range append([]*tomledit.Node{table}, table.Find("keyframes").Children()...) {
					if set := holder.Find("params", n.name); set != nil {
						paths = append(paths, set.Path())
					}
				}
			}
		}
	})
	for _, at := range paths {
		if name == "" {
			s.Set(s.Scene, at, "")
		} else {
			s.Edit(s.Scene, func(t *tomledit.Text) error { return t.Rename(at, name) })
		}
	}
}
