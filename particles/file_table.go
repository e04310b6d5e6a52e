package particles

import (
	"maps"
	"slices"
	"strings"
)

// A fileValue ties a field to its form in a file, so that one list of keys both reads and writes.
type fileValue interface {
	read(fileNode) error
	text() string
	zero() bool
	describe() FileKey
}

// A keyRule says what becomes of a key that is absent or zero.
type keyRule uint8

const (
	optional keyRule = iota
	required
	notZero // optional, but a written 0 would turn into the default
)

type fileKey struct {
	name  string
	value fileValue
	rule  keyRule
}

// A fileTable is the keys that a table may have.
type fileTable []fileKey

func (t fileTable) read(n fileNode) error {
	given, ok := n.data.(map[string]any)
	if !ok {
		return n.isNot("a table, such as { " + t[0].name + " = ... }")
	}
	var known []string
	for _, key := range t {
		known = append(known, key.name)
	}
	// Unknown keys come first: one may be a required key, misspelt.
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(known, name) {
			return n.child(name).fault("unknown key; the keys here are %s", strings.Join(known, ", "))
		}
	}
	for _, key := range t {
		if err := key.read(n.child(key.name)); err != nil {
			return err
		}
	}
	return nil
}

func (k fileKey) read(n fileNode) error {
	switch {
	case n.data == nil && k.rule == required:
		return n.fault("the key is missing")
	case n.data == nil:
		return nil
	}
	err := k.value.read(n)
	if err == nil && k.rule == notZero && k.value.zero() {
		return n.fault("must be above 0")
	}
	return err
}

func (t fileTable) assignments() (lines []string) {
	for _, key := range t {
		if key.rule == required || !key.value.zero() {
			lines = append(lines, key.name+" = "+key.value.text())
		}
	}
	return lines
}

func (t fileTable) text() string { return "{ " + strings.Join(t.assignments(), ", ") + " }" }
func (t fileTable) zero() bool   { return len(t.assignments()) == 0 }

// A fileList is a list of tables.
type fileList[T any] struct {
	to   *[]T
	keys func(*T) fileTable
}

func listOf[T any](to *[]T, keys func(*T) fileTable) fileList[T] { return fileList[T]{to, keys} }

func (l fileList[T]) read(n fileNode) error {
	if _, ok := n.data.([]any); !ok {
		return n.isNot("a list of tables, written as [{ ... }] or each under a [[double bracket]]")
	}
	for _, node := range n.items() {
		var item T
		if err := l.keys(&item).read(node); err != nil {
			return err
		}
		*l.to = append(*l.to, item)
	}
	return nil
}

func (l fileList[T]) text() string {
	text := "[\n"
	for i := range *l.to {
		text += "  " + l.keys(&(*l.to)[i]).text() + ",\n"
	}
	return text + "]"
}

func (l fileList[T]) zero() bool { return len(*l.to) == 0 }
