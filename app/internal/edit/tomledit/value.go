package tomledit

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Value is a value as TOML spells it after an equals sign.
type Value string

// Numbers spells one number by itself, and any other count as a list. It keeps the digits that a float32 has.
func Numbers(numbers ...float64) Value {
	words := make([]Value, len(numbers))
	for i, x := range numbers {
		switch size := math.Abs(x); {
		case x == math.Trunc(x) && size < 1e15:
			words[i] = Value(strconv.FormatInt(int64(x), 10))
		case size < 1e-6 || size >= 1e15:
			words[i] = Value(strconv.FormatFloat(x, 'e', -1, 32))
		default:
			words[i] = Value(strconv.FormatFloat(x, 'f', -1, 32))
		}
	}
	if len(words) == 1 {
		return words[0]
	}
	return ListOf(words...)
}

// ListOf spells a list.
func ListOf(items ...Value) Value { return "[" + join(items) + "]" }

// TableOf spells a table of some [Pair]s.
func TableOf(pairs ...Value) Value {
	if len(pairs) == 0 {
		return "{}"
	}
	return "{ " + join(pairs) + " }"
}

// Pair spells a key, which may be dotted, and its value.
func Pair(key Path, value Value) Value { return Value(spellKey(key)) + " = " + value }

func join(values []Value) (all Value) {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = string(v)
	}
	return Value(strings.Join(words, ", "))
}

// Flag spells a bool.
func Flag(on bool) Value { return Value(strconv.FormatBool(on)) }

// Quoted spells a string. One of several lines keeps them where it can.
func Quoted(text string) Value {
	text = strings.ToValidUTF8(text, "\ufffd")
	odd := func(r rune) bool { return r != '\n' && r != '\t' && unicode.IsControl(r) }
	if strings.Contains(text, "\n") && !strings.Contains(text, "'") && !strings.ContainsFunc(text, odd) {
		return Value("'''\n" + text + "'''")
	}
	return Value(quote(text))
}

func quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func spellKey(key Path) string {
	parts := slices.Clone(key)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = quote(part)
		}
	}
	return parts.String()
}

// Source returns a value as it would be written inline, with the spelling of its parts.
func (t *Text) Source(n *Node) Value {
	switch {
	case n == nil:
		return ""
	case n.form == inline:
		return Value(t.bytes[n.from:n.to])
	case n.kind == Table:
		return TableOf(t.pairs(n, nil)...)
	}
	items := make([]Value, len(n.children))
	for i, item := range n.children {
		items[i] = t.Source(item)
	}
	return ListOf(items...)
}

func (t *Text) pairs(table *Node, prefix Path) (pairs []Value) {
	for _, child := range table.children {
		if child.form == dotted {
			pairs = append(pairs, t.pairs(child, prefix.To(child.Key))...)
		} else {
			pairs = append(pairs, Pair(prefix.To(child.Key), t.Source(child)))
		}
	}
	return pairs
}

// Parsed returns a value as a text of its own, in which it has the key "v".
func (v Value) Parsed() (*Text, *Node, error) {
	t := Parse([]byte("v = " + v))
	if len(t.root.Children()) != 1 {
		return nil, nil, fmt.Errorf("%.60q is not a value", string(v))
	}
	return t, t.root.children[0], nil
}

// With returns a table with a value set in it, or removed if that is empty.
func (v Value) With(path Path, value Value) Value {
	t, _, err := v.Parsed()
	if path = (Path{"v"}).To(path...); err == nil && value == "" {
		err = t.Remove(path)
	} else if err == nil {
		err = t.Set(path, value)
	}
	if err != nil {
		return v
	}
	return t.Source(t.Find("v"))
}
