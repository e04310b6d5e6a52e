package graph

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// instance is one use of a graph in one hook. It compiles each output when a wire first asks for it.
type instance struct {
	*compiler
	graph *Graph
	// A subgraph's instance has the node that uses it, and that node's own instance.
	caller origin
	parent *instance

	outputs   map[socket]value
	faults    map[socket]error
	busy      map[socket]bool
	subgraphs map[string]*instance
}

// socket is an output of a node.
type socket struct{ node, output string }

func newInstance(c *compiler, g *Graph) *instance {
	return &instance{compiler: c, graph: g, outputs: map[socket]value{}, faults: map[socket]error{}, busy: map[socket]bool{}, subgraphs: map[string]*instance{}}
}

// inputs returns a node's inputs at their ports' sizes, and the size that those without one share.
func (in *instance) inputs(at origin, ports []Port) (values map[string]value, shared int, err error) {
	values, shared = map[string]value{}, 1
	for _, port := range ports {
		var v value
		if _, given := in.graph.Nodes[at.node].Inputs[port.Name]; given {
			v, err = in.input(at, port.Name)
		} else if !port.Optional {
			err = at.fault("input %s is missing", port.Name)
		} else if code := in.code(port); code == "" {
			err = at.fault("input %s has no default in a %s hook", port.Name, hooks[in.hook])
		} else {
			size := cmp.Or(port.Size, 1)
			v = in.bind(at, size, fmt.Sprintf("%s(%s)", types[size], code))
		}
		if err != nil {
			return nil, 0, err
		}
		if values[port.Name] = v; port.Size == 0 {
			shared = max(shared, v.size)
		}
	}
	for _, port := range ports {
		if values[port.Name], err = values[port.Name].fitted(cmp.Or(port.Size, shared)); err != nil {
			return nil, 0, at.fault("input %s: %v", port.Name, err)
		}
	}
	return values, shared, nil
}

// input returns what a node is given, at its own size.
func (in *instance) input(at origin, name string) (value, error) {
	given := in.graph.Nodes[at.node].Inputs[name]
	if given.Wire == "" {
		return in.bind(at, len(given.Value), literal(given.Value).code), nil
	}
	v, err := in.follow(given.Wire)
	if _, placed := errors.AsType[*Error](err); err != nil && !placed {
		err = at.fault("input %s: %v", name, err)
	}
	return v, err
}

// follow returns what a wire carries. An error that is the wire's own is no [*Error].
func (in *instance) follow(wire string) (value, error) {
	node, rest, more := strings.Cut(wire, ".")
	if _, exists := in.graph.Nodes[node]; !exists {
		return value{}, fmt.Errorf("no node is named %.60q", node)
	}
	outputs, err := in.outputNames(node)
	if err != nil {
		return value{}, err
	}
	output, swizzle, swizzles := strings.Cut(rest, ".")
	if !slices.Contains(outputs, output) {
		if len(outputs) != 1 {
			return value{}, fmt.Errorf("%.200q names no output of %s, which has %s", wire, node, listed(outputs))
		}
		output, swizzle, swizzles = outputs[0], rest, more
	}
	v, err := in.output(socket{node, output})
	if err != nil || !swizzles {
		return v, err
	}
	return v.swizzled(swizzle)
}

func (in *instance) outputNames(node string) ([]string, error) {
	if kind := in.graph.Nodes[node].Kind; kind != kindSubgraph {
		return namesOf(kinds[kind].Outputs), nil
	}
	inner, err := in.subgraph(node)
	if err != nil {
		return nil, err
	}
	return inner.graph.ofKind(kindOutput), nil
}

func (in *instance) output(s socket) (v value, err error) {
	if v, done := in.outputs[s]; done {
		return v, in.faults[s]
	}
	at, n := origin{in.graph, s.node}, in.graph.Nodes[s.node]
	if in.busy[s] {
		return v, at.fault("its wires lead back to itself")
	}
	if in.reached++; in.reached > maxNodes {
		return v, at.fault("the %s hook has more than the limit of %d nodes, with those of its subgraphs", hooks[in.hook], maxNodes)
	}
	in.busy[s] = true
	switch n.Kind {
	case kindParameter:
		v, err = in.parameter(at, n)
	case kindRamp:
		v, err = in.ramp(at, n)
	case kindCode:
		v, err = in.call(at, n)
	case kindSubgraph:
		v, err = in.subgraphs[s.node].result(s.output)
	default:
		v, err = in.builtIn(at, kinds[n.Kind], s.output)
	}
	in.outputs[s], in.faults[s] = v, err
	return v, err
}

func (in *instance) builtIn(at origin, k *Kind, output string) (value, error) {
	port := k.Outputs[slices.Index(namesOf(k.Outputs), output)]
	if in.code(port) == "" {
		return value{}, at.fault("a %s hook cannot read its %s", hooks[in.hook], output)
	}
	inputs, shared, err := in.inputs(at, k.Inputs)
	if err != nil {
		return value{}, err
	}
	return in.bind(at, cmp.Or(port.Size, shared), filled(in.code(port), inputs, shared)), nil
}

func (in *instance) ramp(at origin, n Node) (value, error) {
	inputs, _, err := in.inputs(at, kinds[kindRamp].Inputs)
	if err != nil {
		return value{}, err
	}
	size, code := 1, ""
	for _, stop := range n.Stops {
		size = max(size, len(stop.Value))
	}
	for i, stop := range n.Stops {
		v, err := literal(stop.Value).fitted(size)
		if err != nil {
			return v, at.fault("stop %d: %v", i+1, err)
		}
		if i > 0 {
			v.code = fmt.Sprintf("mix(%s, %s, graph_between(%s, %s))", code, v.code, inputs["a"].code, spelled([]float32{n.Stops[i-1].At, stop.At}, "f"))
		}
		code = v.code
	}
	return in.bind(at, size, code), nil
}

// call makes a function of a code node.
func (in *instance) call(at origin, n Node) (value, error) {
	var formal, actual []string
	for _, name := range slices.Sorted(maps.Keys(n.Inputs)) {
		v, err := in.input(at, name)
		if err != nil {
			return v, err
		}
		formal, actual = append(formal, name+": "+types[v.size]), append(actual, v.code)
	}
	if in.previewing {
		n.Code = standIns.Replace(n.Code)
	}
	function := in.newName()
	for text := range strings.SplitSeq(fmt.Sprintf("fn %s(%s) -> %s {\n%s\n}", function, strings.Join(formal, ", "), types[n.Size], n.Code), "\n") {
		in.declarations = append(in.declarations, line{at, text})
	}
	return in.bind(at, n.Size, fmt.Sprintf("%s(%s)", function, strings.Join(actual, ", "))), nil
}
