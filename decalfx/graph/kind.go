package graph

import (
	"regexp"
	"slices"
	"strconv"
)

// Kind describes a kind of node.
type Kind struct {
	Name, Group, Doc string
	// A code node and a subgraph have further ports, which depend on the node.
	Inputs, Outputs []Port

	// ending is the last statement of a hook's function.
	ending string
}

// Port is an input or an output.
type Port struct {
	Name string
	// Size is the number of components. Ports with a Size of 0 are generic: they all take the size of the largest such
	// input.
	Size int
	// Optional inputs need not be given.
	Optional bool
	// Default is the value of an input that is not given, if that is a constant.
	Default []float32

	// code is an output's WGSL, or what stands in for a missing input. $name is an input, and $T the shared size's type.
	code byHook
}

// byHook has WGSL for each hook, and nothing for those that cannot read the thing.
type byHook [len(hooks)]string

var hooks = [...]string{"vertex", "surface", "post", "source"}

// The kinds that the compiler knows by name.
const (
	kindParameter = "parameter"
	kindRamp      = "ramp"
	kindCode      = "code"
	kindSubgraph  = "subgraph"
	kindOutput    = "output"
)

// Kinds lists the kinds of node, group by group.
func Kinds() (all []Kind) {
	for _, group := range [...]struct {
		name  string
		kinds []Kind
	}{
		{"Hooks", hookKinds}, {"Structure", structureKinds}, {"Inputs", inputKinds}, {"Arithmetic", arithmeticKinds},
		{"Vectors", vectorKinds}, {"Colours and gradients", colorKinds}, {"Noises and patterns", patternKinds},
	} {
		for _, k := range group.kinds {
			k.Group, k.Inputs, k.Outputs = group.name, slices.Clone(k.Inputs), slices.Clone(k.Outputs)
			all = append(all, k)
		}
	}
	return all
}

var kinds = func() map[string]*Kind {
	byName := map[string]*Kind{}
	for _, k := range Kinds() {
		byName[k.Name] = &k
	}
	return byName
}()

func namesOf(ports []Port) (names []string) {
	for _, p := range ports {
		names = append(names, p.Name)
	}
	return names
}

func anywhere(code string) byHook { return byHook{code, code, code, code} }

// needed is an input that must be given.
func needed(name string, size int) Port { return Port{Name: name, Size: size} }

var floatLiteral = regexp.MustCompile(`\b(\d[\d.]*)f\b`)

// optional is an input with a default, which is one number or has the input's size.
func optional(name string, size int, otherwise string) Port {
	p := implied(name, size, anywhere(otherwise))
	for _, found := range floatLiteral.FindAllStringSubmatch(otherwise, -1) {
		x, _ := strconv.ParseFloat(found[1], 32)
		p.Default = append(p.Default, float32(x))
	}
	return p
}

func implied(name string, size int, otherwise byHook) Port {
	return Port{Name: name, Size: size, Optional: true, code: otherwise}
}

func gives(name string, size int, code byHook) Port { return Port{Name: name, Size: size, code: code} }

// function is a kind with one output, which every hook can have.
func function(name, doc string, size int, code string, inputs ...Port) Kind {
	return Kind{Name: name, Doc: doc, Inputs: inputs, Outputs: []Port{gives("value", size, anywhere(code))}}
}
