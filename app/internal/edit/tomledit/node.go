// Package tomledit edits TOML in place: an edit changes only the bytes that spell the value, so comments, order and
// spelling stay. A [Text] keeps a tree of its values, with where each is written.
package tomledit

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads to a value by keys, and in a list by an index in decimal.
type Path []string

// To returns a longer path.
func (p Path) To(keys ...string) Path { return slices.Concat(p, keys) }

// At returns the path of a list's item.
func (p Path) At(index int) Path { return p.To(strconv.Itoa(index)) }

// Parent returns all but the last key.
func (p Path) Parent() Path { return p[: len(p)-1 : len(p)-1] }

// Last returns the last key.
func (p Path) Last() string { return p[len(p)-1] }

func (p Path) String() string { return strings.Join(p, ".") }

// Kind is the type of a value.
type Kind uint8

// The kinds. Dates count as Other.
const (
	Absent Kind = iota
	Table
	List
	String
	Number
	Bool
	Other
)

// form is how a table or a list is written.
type form uint8

const (
	inline   form = iota // as all other values are
	section              // under a [header], or as the whole file
	dotted               // by the keys a.b = 1
	implied              // only by a [longer.header]
	sections             // a list whose tables each have a [[header]]
)

type span struct{ from, to int }

// Node is a value. A nil one is absent, and may be asked all the same. It is valid until the next edit.
type Node struct {
	Key      string
	kind     Kind
	form     form
	data     string // of a string, or as a number or a bool is written
	parent   *Node
	children []*Node

	// span is an inline value's own. That of a section goes from its header to its last own value.
	span
	entry int    // where an inline value's key begins, or the value itself in a list
	keys  []span // each place that spells Key
}

// Kind returns its type.
func (n *Node) Kind() Kind {
	if n == nil {
		return Absent
	}
	return n.kind
}

// Children returns a table's values in the order of the text, or a list's items.
func (n *Node) Children() []*Node {
	if n == nil {
		return nil
	}
	return n.children
}

// Find returns the value at a path from this one.
func (n *Node) Find(path ...string) *Node {
	for _, key := range path {
		n = n.child(key)
	}
	return n
}

func (n *Node) child(key string) *Node {
	if n.Kind() == List {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.children) {
			return n.children[i]
		}
		return nil
	}
	for _, child := range n.Children() {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Text returns a string, or else "".
func (n *Node) Text() string {
	if n.Kind() != String {
		return ""
	}
	return n.data
}

// Bool reports whether it is true.
func (n *Node) Bool() bool { return n.Kind() == Bool && n.data == "true" }

// Number returns a number, or else 0.
func (n *Node) Number() float64 {
	if n.Kind() != Number {
		return 0
	}
	if whole, err := strconv.ParseInt(n.data, 0, 64); err == nil {
		return float64(whole)
	}
	x, _ := strconv.ParseFloat(strings.ReplaceAll(n.data, "_", ""), 64)
	return x
}

// Numbers returns a number, or a list of nothing else. For any other value it returns nil.
func (n *Node) Numbers() (numbers []float64) {
	if n.Kind() == Number {
		return []float64{n.Number()}
	}
	for _, item := range n.Children() {
		if n.kind != List || item.kind != Number {
			return nil
		}
		numbers = append(numbers, item.Number())
	}
	return numbers
}

// Path returns the way to it from the root.
func (n *Node) Path() Path {
	switch {
	case n.parent == nil:
		return nil
	case n.parent.kind == List:
		return n.parent.Path().At(slices.Index(n.parent.children, n))
	}
	return n.parent.Path().To(n.Key)
}

// Walk visits it and all that it holds, outermost first.
func (n *Node) Walk(visit func(*Node)) {
	if n != nil {
		visit(n)
	}
	for _, child := range n.Children() {
		child.Walk(visit)
	}
}

// end returns where the last of all that it holds ends.
func (n *Node) end() (end int) {
	n.Walk(func(inner *Node) { end = max(end, inner.to) })
	return end
}
