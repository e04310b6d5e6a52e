package graph

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed library.wgsl
var library string

// Opener loads the graph that a subgraph node refers to. Graphs with the same Name are assumed to be identical.
type Opener func(from *Graph, file string) (*Graph, error)

// Compile returns the graph's effect. With no subgraphs, open may be nil. A fault is an [*Error], and so is one that
// the GPU's compiler finds later.
func (g *Graph) Compile(open Opener) (*decalfx.Effect, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	c := &compiler{open: open, opened: map[origin]*Graph{}}
	c.declareParameters(g)
	found := false
	for hook, kind := range hooks {
		nodes := g.ofKind(kind)
		if len(nodes) > 1 {
			return nil, g.fault(nodes[1], "a graph has only one %s node, and %s is another", kind, nodes[0])
		}
		if len(nodes) == 1 {
			found = true
			if err := c.compileHook(g, nodes[0], hook); err != nil {
				return nil, err
			}
		}
	}
	if !found {
		return nil, g.fault("", "the graph has no hook: add a node of the kind %s", strings.Join(hooks[:], ", or "))
	}
	return c.effect(g.Name, "")
}

// effect returns all that has been emitted, followed by some more WGSL.
func (c *compiler) effect(name, more string) (*decalfx.Effect, error) {
	lines := slices.Concat(c.body, c.declarations)
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text + "\n")
	}
	return decalfx.ParseGenerated(name, text.String()+more+library, func(fault *wgsl.Error) error {
		// Code that leaves a bracket open is noticed only later.
		at := lines[min(max(fault.Line, 1), len(lines))-1]
		return at.graph.fault(at.node, "%s", fault.Message)
	})
}

// origin is a node of some file.
type origin struct {
	graph *Graph
	node  string
}

func (o origin) fault(format string, args ...any) error {
	return o.graph.fault(o.node, format, args...)
}

// line is a line of WGSL, and the node that it stands for.
type line struct {
	origin
	text string
}

type compiler struct {
	open   Opener
	opened map[origin]*Graph
	// body has the parameters and the hooks. declarations has the functions of code nodes.
	body, declarations []line
	names              int

	// Of the hook under way.
	hook, reached int
	previewing    bool // in place of any hook
}

func (c *compiler) emit(at origin, format string, args ...any) {
	c.body = append(c.body, line{at, fmt.Sprintf(format, args...)})
}

func (c *compiler) newName() string {
	c.names++
	return fmt.Sprint("graph_", c.names)
}

// bind names a value. That also keeps the compiler from folding constants, where a division by 0 would be an error.
func (c *compiler) bind(at origin, size int, code string) value {
	name := c.newName()
	c.emit(at, "    let %s = %s;", name, code)
	return value{name, size}
}

func (c *compiler) declareParameters(g *Graph) {
	names := g.ofKind(kindParameter)
	if len(names) == 0 {
		return
	}
	c.emit(origin{g, names[0]}, "struct Params {")
	for _, name := range names {
		n := g.Nodes[name]
		values := spelled(n.Default, "")
		if r := n.Range; r != nil && sound(r[:]) {
			values += " from " + spelled(r[:1], "") + " to " + spelled(r[1:], "")
		}
		c.emit(origin{g, name}, "    %s: %s, // = %s: %s", name, types[len(n.Default)], values, strings.Join(strings.Fields(n.Doc), " "))
	}
	c.emit(origin{g, names[len(names)-1]}, "}")
}

func (c *compiler) compileHook(g *Graph, name string, hook int) error {
	at, n := origin{g, name}, g.Nodes[name]
	c.hook, c.reached = hook, 0
	c.emit(at, "%s", signatures[hook])
	inputs, _, err := newInstance(c, g).inputs(at, kinds[n.Kind].Inputs)
	if err != nil {
		return err
	}
	// A material that can have holes costs more, so only a graph that cuts says so.
	if _, cuts := n.Inputs["cut"]; cuts {
		c.emit(at, "    if %s > 0.5 { discard; }", inputs["cut"].code)
	}
	c.emit(at, "    %s", filled(kinds[n.Kind].ending, inputs, 1))
	c.emit(at, "}")
	return nil
}
