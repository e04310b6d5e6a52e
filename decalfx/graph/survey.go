package graph

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/decalfx"
)

//go:embed preview.wgsl
var previewLibrary string

// Survey is an analysis of a graph for an editor: its nodes' ports, errors and previews. It works even if the graph
// does not compile.
type Survey struct {
	Nodes map[string]NodeSurvey
	// Preview is a post effect that fills a picture with square tiles, Columns across and as many down, one for each
	// node that has a value. Run it Everywhere, after tone mapping. It is nil if there is no such node.
	Preview *decalfx.Effect
	Columns int
}

// NodeSurvey is what has been found out about one node.
type NodeSurvey struct {
	// Inputs and Outputs include those of a code node and of a subgraph. An output's Size is as inferred, or 0 if it has a fault.
	Inputs, Outputs []Port
	// Tile is the index of the node's tile in the preview, row by row, or -1 if it has none. The tile shows the node's
	// first output, or what a hook does.
	Tile int
	// Err is the error in this node itself, if any.
	Err *Error
}

// Survey looks at every node, whether or not it leads to a hook. It fails only as [Graph.Validate] does.
func (g *Graph) Survey(open Opener) (*Survey, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	c := &compiler{open: open, opened: map[origin]*Graph{}, previewing: true}
	c.declareParameters(g)
	c.emit(origin{graph: g}, "fn graph_preview(in: GraphPreview, before: DecalSurface, tile: u32) -> vec3f {")
	s, in, tiles := &Survey{Nodes: map[string]NodeSurvey{}}, newInstance(c, g), 0
	faults := map[string]*Error{}
	for _, name := range g.names() {
		n := NodeSurvey{Inputs: in.inputPorts(name), Tile: -1}
		shown, err := in.survey(name, &n)
		if fault, placed := errors.AsType[*Error](err); placed && fault.File == g.Name {
			faults[fault.Node] = cmp.Or(faults[fault.Node], fault)
		} else if placed && g.Nodes[name].Kind == kindSubgraph {
			faults[name] = fault
		} else if err == nil && shown != "" {
			c.emit(origin{g, name}, "    if tile == %du { return %s; }", tiles, shown)
			n.Tile, tiles = tiles, tiles+1
		}
		s.Nodes[name] = n
	}
	s.Columns = int(math.Ceil(math.Sqrt(float64(tiles))))
	c.emit(origin{graph: g}, "    return vec3f();")
	c.emit(origin{graph: g}, "}")
	if tiles > 0 {
		var err error
		s.Preview, err = c.effect(g.Name+" (preview)", fmt.Sprintf("const GRAPH_COLUMNS = %du;\n%s", s.Columns, previewLibrary))
		if fault, placed := errors.AsType[*Error](err); placed {
			faults[fault.Node] = cmp.Or(faults[fault.Node], fault)
		}
	}
	for name, n := range s.Nodes {
		n.Err = faults[name]
		s.Nodes[name] = n
	}
	return s, nil
}

func (in *instance) inputPorts(name string) (ports []Port) {
	n := in.graph.Nodes[name]
	switch n.Kind {
	case kindCode:
		for _, input := range slices.Sorted(maps.Keys(n.Inputs)) {
			ports = append(ports, needed(input, 0))
		}
	case kindSubgraph:
		if inner, err := in.openOnce(origin{in.graph, name}, n.File); err == nil {
			for _, input := range inner.ofKind(kindParameter) {
				ports = append(ports, Port{Name: input, Optional: true, Default: inner.Nodes[input].Default})
			}
		}
	default:
		ports = slices.Clone(kinds[n.Kind].Inputs)
	}
	return ports
}

// survey finds a node's outputs, and returns the WGSL of the colour that shows it.
func (in *instance) survey(name string, n *NodeSurvey) (shown string, _ error) {
	if k := kinds[in.graph.Nodes[name].Kind]; k.Outputs == nil && k.Name != kindSubgraph {
		inputs, _, err := in.inputs(origin{in.graph, name}, k.Inputs)
		switch {
		case err != nil:
			return "", err
		case k.Name == "surface":
			return filled("graph_preview_surface($color, $alpha, $normal, $emissive, $cut)", inputs, 1), nil
		}
		return inputs[k.Inputs[0].Name].asColor(), nil
	}
	outputs, fault := in.outputNames(name)
	for _, output := range outputs {
		v, err := in.output(socket{name, output})
		if n.Outputs, fault = append(n.Outputs, Port{Name: output, Size: v.size}), cmp.Or(fault, err); fault == nil {
			shown = cmp.Or(shown, v.asColor())
		}
	}
	return shown, fault
}

func (v value) asColor() string {
	return fmt.Sprintf([...]string{1: "vec3f(%s)", "vec3f(%s, 0f)", "%s", "%s.rgb"}[v.size], v.code)
}

// standIns replace what a hook reads of a real scene.
var standIns = strings.NewReplacer(
	"decal_mesh()", "graph_preview_mesh()", "decal_texture(", "graph_preview_texture(", "decal_picture(", "graph_preview_picture(",
	"decal_distance(", "graph_preview_distance(", "decal_receiver_distance(", "graph_preview_distance(", "decal_position(", "graph_preview_position(",
	"decal_normal(", "graph_preview_normal(", "decal_at(", "graph_preview_decal(", "decal_eye()", "vec3f(0f, 0f, 1e3f)",
)

// code returns a port's WGSL for the hook under way. A preview takes that of any hook.
func (c *compiler) code(p Port) string {
	if c.previewing {
		return standIns.Replace(cmp.Or(p.code[:]...))
	}
	return p.code[c.hook]
}
