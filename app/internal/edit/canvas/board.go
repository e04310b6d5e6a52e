package canvas

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/edit/document"
	"github.com/sconce3d/sconce/app/internal/edit/session"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/localfile"
	"github.com/sconce3d/sconce/decalfx/graph"
)

// board is a graph's file as nodes. It shows as much as it can of one that has faults.
type board struct {
	file *document.File
	// The document's revision and the file's Shape when the nodes were made.
	revision, shape int
	madeAt          float64
	nodes           []*node
	byName          map[string]*node
	survey          *graph.Survey // the last that could be made
	fault           *graph.Error
}

type node struct {
	name  string
	table *tomledit.Node
	kind  *graph.Kind
	at    mgl32.Vec2
	graph.NodeSurvey
	// wires has one for each input, which is zero if that has none.
	wires []socket
}

// socket is an output or an input of a node.
type socket struct {
	node, port string
	input      bool
}

var kinds = sync.OnceValue(func() map[string]*graph.Kind {
	byName := map[string]*graph.Kind{}
	for _, k := range graph.Kinds() {
		byName[k.Name] = &k
	}
	return byName
})

func pathOf(name string, keys ...string) tomledit.Path {
	return tomledit.Path{"node", name}.To(keys...)
}

func (b *board) follow(s *session.Session, now float64) {
	// A drag changes only numbers, which nodes read from the file itself.
	if b.byName != nil && (b.revision == s.Doc.Revision() || s.Dragging && b.shape == b.file.Shape() && now-b.madeAt < session.CompileSeconds) {
		return
	}
	if b.byName != nil && b.file.Revision <= b.revision && !slices.ContainsFunc(b.nodes, func(n *node) bool { return n.kind.Name == "subgraph" }) {
		b.revision = s.Doc.Revision()
		return
	}
	b.revision, b.shape, b.madeAt, b.nodes, b.byName = s.Doc.Revision(), b.file.Shape(), now, nil, map[string]*node{}
	b.surveyFile(s)
	if s.Dragging { // so that it is looked at in full afterwards
		b.revision = -1
	}
	for i, table := range b.file.Find("node").Children() {
		kind := table.Find("kind").Text()
		n := &node{name: table.Key, table: table, kind: cmp.Or(kinds()[kind], &graph.Kind{Name: kind})}
		if n.at = (mgl32.Vec2{float32(i%5) * 220, float32(i/5) * 160}); len(table.Find("at").Numbers()) == 2 {
			n.at = mgl32.Vec2{float32(table.Find("at", "0").Number()), float32(table.Find("at", "1").Number())}
		}
		var surveyed bool
		if n.NodeSurvey, surveyed = b.survey.Nodes[n.name]; !surveyed {
			n.NodeSurvey = graph.NodeSurvey{Inputs: n.kind.Inputs, Outputs: n.kind.Outputs, Tile: -1}
		}
		if b.fault != nil && b.fault.Node == n.name {
			n.Err = b.fault
		}
		for _, given := range table.Find("in").Children() {
			if portIndex(n.Inputs, given.Key) < 0 {
				n.Inputs = append(slices.Clip(n.Inputs), graph.Port{Name: given.Key, Optional: true})
			}
		}
		b.nodes, b.byName[n.name] = append(b.nodes, n), n
	}
	for _, n := range b.nodes {
		for _, in := range n.Inputs {
			n.wires = append(n.wires, b.source(n.table.Find("in", in.Name).Text()))
		}
	}
}

func (b *board) surveyFile(s *session.Session) {
	files := s.Doc.Snapshot()
	open := func(from *graph.Graph, file string) (*graph.Graph, error) {
		name, err := (&localfile.Finder{FS: files}).Path(path.Dir(from.Name), file)
		if err != nil {
			return nil, err
		}
		text, err := localfile.Read(files, name, graph.MaxFileBytes)
		if err != nil {
			return nil, err
		}
		return graph.Parse(name, text)
	}
	g, err := graph.Parse(b.file.Name, b.file.Bytes())
	if b.survey = cmp.Or(b.survey, &graph.Survey{}); err == nil {
		b.survey, _ = g.Survey(open) // Parse has validated it
		// A graph with an output node is a subgraph, which cannot be compiled by itself.
		if !s.Dragging && !slices.ContainsFunc(slices.Collect(maps.Values(g.Nodes)), func(n graph.Node) bool { return n.Kind == "output" }) {
			_, err = g.Compile(open)
		}
	}
	if b.fault, _ = errors.AsType[*graph.Error](err); b.fault != nil && b.fault.File != b.file.Name {
		b.fault = &graph.Error{Message: path.Base(b.fault.File) + strings.TrimPrefix(b.fault.Error(), b.fault.File)}
	} else if b.fault != nil && b.fault.Line > 0 {
		b.fault.Message = fmt.Sprintf("line %d: %s", b.fault.Line, b.fault.Message)
	}
}

func portIndex(ports []graph.Port, name string) int {
	return slices.IndexFunc(ports, func(p graph.Port) bool { return p.Name == name })
}

// source returns the output that a wire comes from, or the zero socket.
func (b *board) source(wire string) socket {
	name, rest, _ := strings.Cut(wire, ".")
	from := b.byName[name]
	if from == nil || len(from.Outputs) == 0 {
		return socket{}
	}
	output, _, _ := strings.Cut(rest, ".")
	return socket{node: name, port: from.Outputs[max(portIndex(from.Outputs, output), 0)].Name}
}

// The sizes of a node, in the graph's units.
const nodeWidth, headHeight, portHeight, tileSide, padding = 184, 22, 18, 54, 5

// outputRows is how many rows its outputs take. A lone one lies in its head.
func (n *node) outputRows() int {
	if len(n.Outputs) < 2 {
		return 0
	}
	return max(len(n.Outputs), tileSide/portHeight)
}

func (n *node) size() mgl32.Vec2 {
	return mgl32.Vec2{nodeWidth, headHeight + 2*padding + max(float32(n.outputRows()+len(n.Inputs))*portHeight, tileSide)}
}

// place returns where a socket lies on the node.
func (n *node) place(input bool, index int) mgl32.Vec2 {
	switch {
	case input:
		return mgl32.Vec2{0, headHeight + padding + (float32(n.outputRows()+index)+0.5)*portHeight}
	case n.outputRows() == 0:
		return mgl32.Vec2{nodeWidth, headHeight / 2}
	}
	return mgl32.Vec2{nodeWidth, headHeight + padding + (float32(index)+0.5)*portHeight}
}

func (n *node) ports(input bool) []graph.Port {
	if input {
		return n.Inputs
	}
	return n.Outputs
}
