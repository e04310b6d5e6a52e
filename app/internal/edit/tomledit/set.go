package tomledit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Set gives a key or an item a value, and makes any tables on the way. Whatever part of the old value means the same stays as it is written.
func (t *Text) Set(path Path, value Value) error {
	source, given, err := value.Parsed()
	if err = cmp.Or(t.err, err); err != nil {
		return err
	}
	switch old := t.Find(path...); {
	case old == nil:
		return t.add(path, source, given)
	case old.form == inline:
		return t.replace(old, source, given)
	case len(path) == 0:
		return errors.New("the whole file cannot be set")
	case old.parent.kind == List:
		return t.whole(func() error {
			index := slices.Index(old.parent.children, old)
			return cmp.Or(t.Insert(path.Parent(), index+1, value), t.Remove(path))
		})
	}
	return t.whole(func() error { return cmp.Or(t.Remove(path), t.Set(path, value)) })
}

// SetStrings gives many values that are written inline a string each, at the cost of one edit.
func (t *Text) SetStrings(texts map[*Node]string) error {
	var splices []splice
	for n, text := range texts {
		splices = append(splices, splice{n.span, string(Quoted(text))})
	}
	return t.apply(splices...)
}

// whole makes some edits all or nothing: if one fails, the text is restored.
func (t *Text) whole(edits func() error) error {
	before := t.bytes
	err := edits()
	if err != nil {
		t.Reset(before)
	}
	return err
}

func (t *Text) replace(old *Node, source *Text, given *Node) error {
	var splices []splice
	plain := map[*Node]string{} // what numbers and colours become
	var compare func(old, given *Node)
	compare = func(old, given *Node) {
		switch alike := old.kind == given.kind; {
		case alike && old.kind == List && len(old.children) == len(given.children):
			for i, item := range old.children {
				compare(item, given.children[i])
			}
			return
		case alike && old.kind == Number && sameNumber(old.Number(), given.Number()):
			return
		case alike && old.kind != List && old.kind != Table && old.data == given.data:
			return
		case alike && (old.kind == Number || hexColor.MatchString(old.Text()) && hexColor.MatchString(given.Text())):
			plain[old] = given.data
		}
		with := string(source.Source(given))
		if text := given.Text(); given.kind == String && t.bytes[old.from] == '\'' && with == `"`+text+`"` && !strings.Contains(text, "'") {
			with = "'" + text + "'"
		}
		splices = append(splices, splice{old.span, with})
	}
	if compare(old, given); len(splices) > len(plain) {
		return t.apply(splices...)
	}
	if len(splices) > 0 {
		t.renumber(plain, splices)
	}
	return nil
}

var hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

// sameNumber compares two numbers to the precision that [Numbers] writes.
func sameNumber(old, given float64) bool {
	return old == given || old != math.Trunc(old) && float32(old) == float32(given)
}

// add writes a key that is absent.
func (t *Text) add(path Path, source *Text, given *Node) error {
	table, rest := t.root, path
	for ; table.child(rest[0]) != nil; rest = rest[1:] {
		table = table.child(rest[0])
	}
	if table.kind != Table {
		return fmt.Errorf("%s is not a table", table.Path())
	}
	if _, err := strconv.Atoi(rest[min(1, len(rest)-1)]); err == nil && len(rest) > 2 {
		return fmt.Errorf("there is no %s", path.Parent()) // an item of a list that has gone
	}
	if table.form == implied || table == t.root && (given.kind == Table || len(rest) > 1) {
		header, lines := rest, source.pairs(given, nil)
		if given.kind != Table {
			header, lines = rest.Parent(), []Value{Pair(Path{rest.Last()}, source.Source(given))}
		}
		return t.apply(t.afterLine(t.sectionsEnd(table), "\n"+sectionOf("[%s]", headerOf(table).To(header...), lines)))
	}
	after := lastInline(table)
	for ; table.form == dotted; table = table.parent {
		rest = Path{table.Key}.To(rest...)
	}
	pair := Pair(rest, source.Source(given))
	switch {
	case table.form == inline:
		return t.apply(t.afterEntry(table, after, pair)...)
	case after != nil:
		blanks, _ := t.indent(after.entry)
		return t.apply(t.afterLine(after.to, blanks+string(pair)+"\n"))
	case table == t.root:
		return t.apply(insertion(t.start(), string(pair)+"\n"))
	}
	return t.apply(t.afterLine(table.to, string(pair)+"\n"))
}

// lastInline returns the last value that is written in a table itself, or nil.
func lastInline(table *Node) (last *Node) {
	for _, child := range table.children {
		if child.form == dotted {
			child = lastInline(child)
		}
		if child != nil && child.form == inline && (last == nil || child.to > last.to) {
			last = child
		}
	}
	return last
}

// sectionsEnd returns an offset in the line after which a table takes further sections.
func (t *Text) sectionsEnd(table *Node) int {
	if table == t.root {
		return max(len(t.bytes)-1, 0)
	}
	return table.end()
}

func headerOf(n *Node) Path {
	switch {
	case n.parent == nil:
		return nil
	case n.parent.kind == List:
		return headerOf(n.parent)
	}
	return headerOf(n.parent).To(n.Key)
}

func sectionOf(brackets string, header Path, pairs []Value) string {
	text := fmt.Sprintf(brackets+"\n", spellKey(header))
	for _, pair := range pairs {
		text += string(pair) + "\n"
	}
	return text
}

// afterEntry adds an entry after another of an inline list or table, or as its first if that is nil.
func (t *Text) afterEntry(holder, after *Node, entry Value) []splice {
	if after == nil && holder.to-holder.from > 2 && bytes.ContainsRune(t.bytes[holder.from:holder.to], '\n') {
		return []splice{t.afterLine(holder.from, "    "+string(entry)+",\n")}
	} else if after == nil && holder.kind == Table {
		return []splice{{holder.span, string(TableOf(entry))}}
	} else if after == nil {
		return []splice{{holder.span, string(ListOf(entry))}}
	}
	blanks, alone := t.indent(after.entry)
	switch next := skipTo(t.bytes, after.to, " \t\r\n,"); {
	case !alone || next < lineEnd(t.bytes, after.to):
		return []splice{insertion(after.to, ", "+string(entry))}
	case t.bytes[skipTo(t.bytes, after.to, " \t\r\n")] != ',':
		return []splice{insertion(after.to, ","), t.afterLine(after.to, blanks+string(entry)+"\n")}
	}
	return []splice{t.afterLine(skipTo(t.bytes, after.to, " \t\r\n"), blanks+string(entry)+",\n")}
}
