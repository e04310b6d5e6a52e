package particles

import (
	"slices"
	"strings"

	"github.com/sconce3d/sconce/gpu/tomlfile"
)

// A fileValue ties a field to its form in a file, so that one list of keys both reads and writes.
type fileValue interface {
	read(tomlfile.Value) error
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

func (t fileTable) read(n tomlfile.Value) error {
	if _, ok := n.Data.(map[string]any); !ok {
		return n.IsNot("a table, such as { " + t[0].name + " = ... }")
	}
	var known []string
	for _, key := range t {
		known = append(known, key.name)
	}
	// Unknown keys come first: one may be a required key, misspelt.
	for _, name := range n.Keys() {
		if !slices.Contains(known, name) {
			return n.Get(name).Errorf("unknown key; the keys here are %s", strings.Join(known, ", "))
		}
	}
	for _, key := range t {
		if err := key.read(n.Get(key.name)); err != nil {
			return err
		}
	}
	return nil
}

func (k fileKey) read(n tomlfile.Value) error {
	switch {
	case !n.Present() && k.rule == required:
		return n.Errorf("the key is missing")
	case !n.Present():
		return nil
	}
	err := k.value.read(n)
	if err == nil && k.rule == notZero && k.value.zero() {
		return n.Errorf("must be above 0")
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

func (l fileList[T]) read(n tomlfile.Value) error {
	if _, ok := n.Data.([]any); !ok {
		return n.IsNot("a list of tables, written as [{ ... }] or each under a [[double bracket]]")
	}
	for i := range n.Len() {
		var item T
		if err := l.keys(&item).read(n.Item(i)); err != nil {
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
