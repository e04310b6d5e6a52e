package tomlfile

import (
	"bytes"
	"fmt"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Place is where a value is first written. Each value of a text has its own, so a *Place can be a map's key.
type Place struct {
	// Offset counts bytes from after any byte order mark, and Line counts from 1.
	Offset, Line int

	// Places form a tree of the same shape as the values.
	keys  map[string]*Place
	items []*Place
}

// openKeys counts the keys within it that the decoder still holds: it forgets those of all but a list's last item.
func (p *Place) openKeys() (count int) {
	if len(p.items) > 0 {
		count = p.items[len(p.items)-1].openKeys()
	}
	for _, inner := range p.keys {
		count += 1 + inner.openKeys()
	}
	return count
}

// locator finds the places in a text, which the decoder does not report.
type locator struct {
	text          []byte
	offset, line  int // of the latest key or item
	keys, maxKeys int
	err           error
}

// locate stops quietly at a syntax error, which the decoder then reports.
func locate(text []byte, maxKeys int) (*Place, error) {
	l := locator{text: text, line: 1, maxKeys: maxKeys}
	root := l.here()
	table, depth := root, 0
	var parser unstable.Parser
	for parser.Reset(text); l.err == nil && parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			l.assign(table, depth, node)
		} else if table, depth = l.descend(root, 0, node.Key()); node.Kind == unstable.ArrayTable {
			table = l.addItem(table)
		}
	}
	return root, l.err
}

// advance moves on to a node, unless that does not know its offset.
func (l *locator) advance(node *unstable.Node) {
	offset := max(l.offset, int(node.Raw.Offset))
	l.offset, l.line = offset, l.line+bytes.Count(l.text[l.offset:offset], []byte("\n"))
}

func (l *locator) here() *Place { return &Place{Offset: l.offset, Line: l.line} }

// descend follows a dotted key from a table at some depth.
func (l *locator) descend(p *Place, depth int, key unstable.Iterator) (*Place, int) {
	for l.err == nil && key.Next() {
		if len(p.items) > 0 { // a key goes on in the last table of a list
			p = p.items[len(p.items)-1]
		}
		if l.advance(key.Node()); p.keys == nil {
			p.keys = map[string]*Place{}
		}
		name := string(key.Node().Data)
		if p.keys[name] == nil {
			p.keys[name], l.keys = l.here(), l.keys+1
		}
		switch p, depth = p.keys[name], depth+1; {
		case l.keys > l.maxKeys:
			l.err = fmt.Errorf("line %d: %w of %d", l.line, ErrTooManyKeys, l.maxKeys)
		case depth > MaxDepth:
			l.err = fmt.Errorf("line %d: the keys are nested deeper than the limit of %d", l.line, MaxDepth)
		}
	}
	return p, depth
}

func (l *locator) addItem(list *Place) *Place {
	if len(list.items) > 0 {
		l.keys -= list.items[len(list.items)-1].openKeys()
	}
	list.items = append(list.items, l.here())
	return list.items[len(list.items)-1]
}

func (l *locator) assign(table *Place, depth int, keyValue *unstable.Node) {
	p, depth := l.descend(table, depth, keyValue.Key())
	l.fill(p, depth, keyValue.Value())
}

// fill adds the places within an inline table or list.
func (l *locator) fill(p *Place, depth int, value *unstable.Node) {
	for children := value.Children(); l.err == nil && children.Next(); {
		if child := children.Node(); value.Kind == unstable.InlineTable {
			l.assign(p, depth, child)
		} else {
			l.advance(child)
			item := l.addItem(p)
			if l.fill(item, depth, child); child.Kind == unstable.Array { // which has no offset of its own
				near := p
				if len(item.items) > 0 {
					near = item.items[0]
				}
				item.Offset, item.Line = near.Offset, near.Line
			}
		}
	}
}
