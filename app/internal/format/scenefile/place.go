package scenefile

import (
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/schema"
)

// place says where a value stands in the text. Places form a tree of the same shape as the values.
type place struct {
	offset int
	keys   map[string]*place
	items  []*place
	field  *schema.Field // only on the one that is to be described
}

// find returns the place at a path of keys and indices, or nil.
func (p *place) find(path []string) *place {
	if p == nil || len(path) == 0 {
		return p
	}
	if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(p.items) {
		return p.items[i].find(path[1:])
	}
	return p.keys[path[0]].find(path[1:])
}

// locate finds the places in a text, up to any error of syntax. The decoder forgets them.
func locate(text []byte) *place {
	root := &place{}
	current := root
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			current, _ = root.descend(node.Key())
		case unstable.ArrayTable:
			list, offset := root.descend(node.Key())
			current = &place{offset: offset}
			list.items = append(list.items, current)
		case unstable.KeyValue:
			current.assign(node)
		}
	}
	return root
}

// descend follows a dotted key, and also returns where that is written.
func (p *place) descend(key unstable.Iterator) (_ *place, offset int) {
	for parts := 0; parts <= limits.SceneDepth && key.Next(); parts++ { // a longer key is refused anyway
		if len(p.items) > 0 { // a key goes on in the last table of a list
			p = p.items[len(p.items)-1]
		}
		if p.keys == nil {
			p.keys = map[string]*place{}
		}
		name := string(key.Node().Data)
		if offset = int(key.Node().Raw.Offset); p.keys[name] == nil {
			p.keys[name] = &place{offset: offset}
		}
		p = p.keys[name]
	}
	return p, offset
}

// measure returns how many keys the decoder holds at once, which forgets all but a list's last
// table, and how deeply they are nested.
func (p *place) measure() (keys, depth int) {
	for _, item := range p.items {
		itsKeys, itsDepth := item.measure()
		keys, depth = max(keys, itsKeys), max(depth, itsDepth)
	}
	for _, inner := range p.keys {
		itsKeys, itsDepth := inner.measure()
		keys, depth = keys+1+itsKeys, max(depth, 1+itsDepth)
	}
	return keys, depth
}

func (p *place) assign(keyValue *unstable.Node) {
	target, _ := p.descend(keyValue.Key())
	target.fill(keyValue.Value())
}

func (p *place) fill(value *unstable.Node) {
	for children := value.Children(); children.Next(); {
		if child := children.Node(); value.Kind == unstable.InlineTable {
			p.assign(child)
		} else {
			item := &place{offset: max(p.offset, int(child.Raw.Offset))} // not every kind of node knows its offset
			item.fill(child)
			p.items = append(p.items, item)
		}
	}
}
