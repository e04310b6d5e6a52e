package tomledit

import (
	"cmp"
	"fmt"
	"strings"
)

// Append adds items to the end of a list, which it makes if need be.
func (t *Text) Append(list Path, items ...Value) error {
	return t.Insert(list, len(t.Find(list...).Children()), items...)
}

// Insert puts items before that of an index. Tables in a list of the file itself get [[headers]], unless the list is written without.
func (t *Text) Insert(path Path, index int, items ...Value) error {
	list := t.Find(path...)
	switch {
	case t.err != nil || len(items) == 0:
		return t.err
	case list != nil && list.kind != List || index < 0 || index > len(list.Children()):
		return fmt.Errorf("%s is no list with room at %d", path, index)
	case list == nil && (len(path) > 1 || !strings.HasPrefix(string(items[0]), "{")):
		return t.Set(path, ListOf(items...))
	case list == nil || list.form == sections:
		return t.insertSections(path, list, index, items)
	case index == 0 && len(list.children) == 0:
		return t.apply(t.afterEntry(list, nil, join(items))...)
	case index > 0:
		return t.apply(t.afterEntry(list, list.children[index-1], join(items))...)
	}
	first, gap := list.children[0].from, " "
	if blanks, alone := t.indent(first); alone {
		gap = "\n" + blanks
	}
	return t.apply(insertion(first, string(join(items))+","+gap))
}

func (t *Text) insertSections(header Path, list *Node, index int, items []Value) error {
	if list != nil {
		header = headerOf(list)
	}
	tables := make([]string, len(items))
	for i, item := range items {
		source, table, err := item.Parsed()
		if table.Kind() != Table {
			return cmp.Or(err, fmt.Errorf("%s is a list of tables", header))
		}
		tables[i] = sectionOf("[[%s]]", header, source.pairs(table, nil))
	}
	switch text := strings.Join(tables, "\n"); {
	case list == nil:
		return t.apply(t.afterLine(t.sectionsEnd(t.root), "\n"+text))
	case index == 0:
		return t.apply(insertion(max(list.children[0].from, t.start()), text+"\n"))
	default:
		return t.apply(t.afterLine(list.children[index-1].end(), "\n"+text))
	}
}

// Rename gives a value another key in its table.
func (t *Text) Rename(path Path, key string) error {
	n := t.Find(path...)
	if n == nil || n.keys == nil || n.parent.child(key) != nil {
		return cmp.Or(t.err, fmt.Errorf("the name %.60q is taken", key))
	}
	var splices []splice
	for _, at := range n.keys {
		splices = append(splices, splice{at, spellKey(Path{key})})
	}
	return t.apply(splices...)
}
