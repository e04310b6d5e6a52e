package tomledit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/sconce3d/sconce/gpu/tomlfile"
)

const byteOrderMark = "\ufeff"

// builder makes the tree. The parser gives the places of keys and of plain values; those of brackets lie between.
type builder struct {
	text []byte
	err  error
}

func parse(text []byte) (*Node, error) {
	if bytes.HasPrefix(text, []byte(byteOrderMark)) {
		text = slices.Concat([]byte("   "), text[len(byteOrderMark):]) // which keeps the offsets
	}
	b, root := builder{text: text}, &Node{kind: Table, form: section}
	current := root
	var parser unstable.Parser
	for parser.Reset(text); b.err == nil && parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			current.to = b.assign(current, expression)
		} else {
			current = b.open(root, expression)
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		b.fail(cap(text)-cap(syntax.Highlight), syntax.Message)
	}
	if err := cmp.Or(b.err, parser.Error()); err != nil {
		return nil, err
	}
	return root, nil
}

func (b *builder) fail(at int, why string) {
	line := 1 + bytes.Count(b.text[:min(max(at, 0), len(b.text))], []byte("\n"))
	b.err = cmp.Or(b.err, fmt.Errorf("line %d: %s", line, why))
}

// descend follows a dotted key, and makes the tables on the way in some form. What it leads to is Absent if it is new.
func (b *builder) descend(n *Node, key unstable.Iterator, made form) (_ *Node, written span) {
	for parts := 0; key.Next(); parts++ {
		part := key.Node()
		at := span{int(part.Raw.Offset), int(part.Raw.Offset + part.Raw.Length)}
		if written.to = at.to; parts == 0 {
			written.from = at.from
		} else if n.kind == Absent {
			n.kind, n.form = Table, made
		} else if n.form == sections && made == implied {
			n = n.children[len(n.children)-1]
		} else if n.form == inline || made == dotted && n.form != dotted {
			b.fail(at.from, "the key cannot go on here")
		}
		if parts > tomlfile.MaxDepth {
			b.fail(at.from, "the key has too many parts")
			return &Node{}, written
		}
		child := n.child(string(part.Data))
		if child == nil {
			child = &Node{Key: string(part.Data), parent: n}
			n.children = append(n.children, child)
		}
		n, child.keys = child, append(child.keys, at)
	}
	return n, written
}

// open begins a section.
func (b *builder) open(root *Node, header *unstable.Node) *Node {
	n, key := b.descend(root, header.Key(), implied)
	switch {
	case header.Kind == unstable.ArrayTable && (n.kind == Absent || n.form == sections):
		n.kind, n.form, n.children = List, sections, append(n.children, &Node{parent: n})
		n = n.children[len(n.children)-1]
	case header.Kind == unstable.ArrayTable || n.kind != Absent && n.form != implied:
		b.fail(key.from, "the table is already defined")
	}
	n.kind, n.form, n.span = Table, section, span{lineStart(b.text, key.from), key.to}
	return n
}

// assign adds a key and its value to a table, and returns where that ends.
func (b *builder) assign(table *Node, pair *unstable.Node) int {
	n, key := b.descend(table, pair.Key(), dotted)
	if n.kind != Absent {
		b.fail(key.from, "the key is already defined")
		n = &Node{}
	}
	b.fill(n, pair.Value(), key.to)
	n.entry = key.from
	return n.to
}

// fill reads the first value after an offset.
func (b *builder) fill(n *Node, value *unstable.Node, after int) {
	n.from = skipTo(b.text, after, " \t\r\n,=")
	n.entry, n.to = n.from, n.from+1
	switch children := value.Children(); value.Kind {
	case unstable.Array:
		for n.kind = List; children.Next(); {
			item := &Node{parent: n}
			b.fill(item, children.Node(), n.to)
			n.children, n.to = append(n.children, item), item.to
		}
	case unstable.InlineTable:
		for n.kind = Table; children.Next(); {
			n.to = b.assign(n, children.Node())
		}
	default:
		n.kind, n.data, n.to = cmp.Or(plainKinds[value.Kind], Other), string(value.Data), n.from+int(value.Raw.Length)
		return
	}
	n.to = skipTo(b.text, n.to, " \t\r\n,") + 1
}

var plainKinds = map[unstable.Kind]Kind{unstable.String: String, unstable.Integer: Number, unstable.Float: Number, unstable.Bool: Bool}

// skipTo returns the first offset from at on that is neither in a comment nor one of some bytes.
func skipTo(text []byte, at int, skipped string) int {
	for at < len(text) {
		if text[at] == '#' {
			at = lineEnd(text, at)
		} else if strings.IndexByte(skipped, text[at]) >= 0 {
			at++
		} else {
			break
		}
	}
	return at
}

func lineStart(text []byte, at int) int { return bytes.LastIndexByte(text[:at], '\n') + 1 }

// lineEnd returns the offset after the line's feed.
func lineEnd(text []byte, at int) int {
	if i := bytes.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}
