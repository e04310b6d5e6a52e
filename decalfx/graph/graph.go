package graph

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

// Graph is nodes and their wires.
type Graph struct {
	// Name, such as the file's path, appears in errors.
	Name  string
	Nodes map[string]Node
}

// Node is one step of a graph. Most have only a kind and inputs.
type Node struct {
	Kind   string
	Inputs map[string]Input
	// At is the node's position in an editor.
	At [2]float32

	// A parameter has a Default, of from 1 to 4 numbers, and may have the Range that a slider spans, and a Doc.
	Default []float32
	Range   *[2]float32
	Doc     string
	// Stops are a ramp node's stops, in ascending order.
	Stops []Stop
	// Code is the body of a code node's function, which takes the inputs by name and returns Size numbers.
	Code string
	Size int
	// File is the file that a subgraph node refers to.
	File string
}

// Input is a wire, or else from 1 to 4 numbers.
type Input struct {
	// Wire is a node's name, then one of its outputs if it has several, and then any swizzle: "decal.value.xy".
	Wire  string
	Value []float32
}

// Stop is a ramp's value at one place.
type Stop struct {
	At    float32
	Value []float32
}

// A name can be part of a wire, and of WGSL.
var validName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,62}$`)

const nameAdvice = "a name is a letter, and then up to 62 letters, digits and underscores"

// Validate reports the first node that is wrong in itself. Wires are checked by [Graph.Compile].
func (g *Graph) Validate() error {
	for _, name := range g.names() {
		if !validName.MatchString(name) {
			return g.fault(name, nameAdvice)
		}
		n := g.Nodes[name]
		if message := cmp.Or(n.checkKind(), n.checkInputs(), n.checkSettings()); message != "" {
			return g.fault(name, "%s", message)
		}
	}
	return nil
}

func (g *Graph) names() []string { return slices.Sorted(maps.Keys(g.Nodes)) }

// ofKind lists the names of some nodes, in order.
func (g *Graph) ofKind(kind string) []string {
	return slices.DeleteFunc(g.names(), func(name string) bool { return g.Nodes[name].Kind != kind })
}

func (n *Node) checkKind() string {
	if kinds[n.Kind] == nil {
		return fmt.Sprintf("there is no kind %.60q; the kinds are %s", n.Kind, listed(slices.Sorted(maps.Keys(kinds))))
	}
	for _, setting := range [...]struct {
		key, kind string
		given     bool
	}{
		{"default", kindParameter, n.Default != nil}, {"range", kindParameter, n.Range != nil}, {"doc", kindParameter, n.Doc != ""},
		{"stops", kindRamp, n.Stops != nil}, {"code", kindCode, n.Code != ""}, {"size", kindCode, n.Size != 0}, {"file", kindSubgraph, n.File != ""},
	} {
		if setting.given && n.Kind != setting.kind {
			return fmt.Sprintf("only a %s has the key %s", setting.kind, setting.key)
		}
	}
	return ""
}

func (n *Node) checkInputs() string {
	k := kinds[n.Kind]
	if k == nil {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(n.Inputs)) {
		switch in, free := n.Inputs[name], n.Kind == kindCode || n.Kind == kindSubgraph; {
		case free && !validName.MatchString(name):
			return fmt.Sprintf("input %.60q: %s", name, nameAdvice)
		case !free && !slices.Contains(namesOf(k.Inputs), name):
			return fmt.Sprintf("it has no input %.60q; it has %s", name, listed(namesOf(k.Inputs)))
		case in.Wire == "" && !sound(in.Value):
			return fmt.Sprintf("input %s must be a wire, or %s", name, numbersAdvice)
		}
	}
	return ""
}

const numbersAdvice = "from 1 to 4 finite numbers"

func sound(numbers []float32) bool {
	return len(numbers) >= 1 && len(numbers) <= 4 && !slices.ContainsFunc(numbers, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) })
}

func (n *Node) checkSettings() string {
	switch n.Kind {
	case kindParameter:
		if !sound(n.Default) {
			return "its default must be " + numbersAdvice
		}
		if r := n.Range; r != nil && !(r[0] <= slices.Min(n.Default) && slices.Max(n.Default) <= r[1]) {
			return fmt.Sprintf("its default is not in its range, from %v to %v", r[0], r[1])
		}
	case kindRamp:
		if len(n.Stops) < 2 || len(n.Stops) > maxStops {
			return fmt.Sprintf("a ramp has from 2 to %d stops", maxStops)
		}
		for i, stop := range n.Stops {
			if !sound(stop.Value) || !sound([]float32{stop.At}) {
				return fmt.Sprintf("stop %d needs a finite place, and a value of %s", i+1, numbersAdvice)
			}
			if i > 0 && stop.At < n.Stops[i-1].At {
				return fmt.Sprintf("stop %d comes before stop %d", i+1, i)
			}
		}
	case kindCode:
		if n.Code == "" || n.Size < 1 || n.Size > 4 {
			return "it needs its code, and the size of what that returns, from 1 to 4"
		}
	case kindSubgraph:
		if n.File == "" {
			return "it needs a file"
		}
	}
	return ""
}

func listed(names []string) string { return cmp.Or(strings.Join(names, ", "), "none") }
