package graph

import (
	"errors"
	"maps"
	"slices"
)

// subgraph returns the instance of the graph that a node uses.
func (in *instance) subgraph(node string) (*instance, error) {
	if inner := in.subgraphs[node]; inner != nil {
		return inner, nil
	}
	at, n := origin{in.graph, node}, in.graph.Nodes[node]
	g, err := in.openOnce(at, n.File)
	if err != nil {
		return nil, err
	}
	for outer := in; outer != nil; outer = outer.parent {
		if outer.graph.Name == g.Name {
			return nil, at.fault("%.200s uses itself", n.File)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(n.Inputs)) {
		if g.Nodes[name].Kind != kindParameter {
			return nil, at.fault("%.200s has no parameter %s; it has %s", n.File, name, listed(g.ofKind(kindParameter)))
		}
	}
	inner := newInstance(in.compiler, g)
	inner.caller, inner.parent, in.subgraphs[node] = at, in, inner
	return inner, nil
}

func (c *compiler) openOnce(at origin, file string) (*Graph, error) {
	key := origin{at.graph, file}
	if g := c.opened[key]; g != nil {
		return g, nil
	}
	if c.open == nil {
		return nil, at.fault("there is nowhere to find %.200s", file)
	}
	g, err := c.open(at.graph, file)
	if err == nil {
		err = g.Validate()
	}
	if _, placed := errors.AsType[*Error](err); err != nil && !placed {
		err = at.fault("%.200s: %v", file, err)
	}
	if err == nil {
		c.opened[key] = g
	}
	return g, err
}

// result returns what one of a subgraph's output nodes is given.
func (in *instance) result(node string) (value, error) {
	inputs, _, err := in.inputs(origin{in.graph, node}, kinds[kindOutput].Inputs)
	return inputs["value"], err
}

// parameter reads the effect's parameter, or in a subgraph the input of the node that uses it. A number there takes any size.
func (in *instance) parameter(at origin, n Node) (value, error) {
	size := len(n.Default)
	if in.parent == nil {
		return value{"params." + at.node, size}, nil
	}
	if _, given := in.caller.graph.Nodes[in.caller.node].Inputs[at.node]; !given {
		return in.bind(at, size, literal(n.Default).code), nil
	}
	v, err := in.parent.input(in.caller, at.node)
	if err != nil || size == 1 {
		return v, err
	}
	if v, err = v.fitted(size); err != nil {
		return v, in.caller.fault("input %s: %v", at.node, err)
	}
	return v, nil
}
