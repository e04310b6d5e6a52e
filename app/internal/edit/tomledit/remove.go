package tomledit

import (
	"bytes"
	"cmp"
	"slices"
)

// Remove takes values out, with the comments on their own lines. The paths are those from before any has gone.
// A table or a list that only they have spelt goes with them.
func (t *Text) Remove(paths ...Path) error {
	var lines []splice
	var entries []int // where those of inline tables and lists begin
	for _, path := range paths {
		if len(path) > 0 {
			t.gather(t.Find(path...), &lines, &entries)
		}
	}
	if len(entries) == 0 && len(lines) > 0 {
		return t.apply(lines...)
	} else if len(entries) == 0 {
		return t.err
	}
	// An entry's commas depend on its neighbours, so these go one at a time, and from the back, which keeps the others' offsets.
	slices.SortFunc(lines, func(a, b splice) int { return a.from - b.from })
	entries = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(entries))), func(at int) bool {
		return slices.ContainsFunc(lines, func(s splice) bool { return s.from <= at && at < s.to })
	})
	return t.whole(func() (err error) {
		for _, at := range slices.Backward(entries) {
			later, _ := slices.BinarySearchFunc(lines, at, func(s splice, at int) int { return s.from - at })
			err, lines = cmp.Or(err, t.apply(append(t.withoutEntry(at), lines[later:]...)...)), lines[:later]
		}
		return cmp.Or(err, t.apply(lines...))
	})
}

func (t *Text) gather(n *Node, lines *[]splice, entries *[]int) {
	switch {
	case n == nil:
		return
	case n.form == inline && holderOf(n).form == inline:
		*entries = append(*entries, n.entry)
		return
	case n.form == inline:
		*lines = append(*lines, splice{span: span{max(lineStart(t.bytes, n.entry), t.start()), lineEnd(t.bytes, n.to)}})
		return
	case n.form == section:
		from := max(n.from, t.start())
		if above := lineStart(t.bytes, max(from-1, 0)); len(bytes.TrimSpace(t.bytes[above:from])) == 0 {
			from = above
		}
		*lines = append(*lines, splice{span: span{from, lineEnd(t.bytes, n.to)}})
	}
	for _, child := range n.children {
		t.gather(child, lines, entries)
	}
}

// holderOf returns the list or the table in whose body a value is written.
func holderOf(n *Node) *Node {
	for n = n.parent; n.form == dotted; n = n.parent {
	}
	return n
}

// withoutEntry removes the entry that begins at an offset, and one comma.
func (t *Text) withoutEntry(at int) []splice {
	var n *Node
	t.root.Walk(func(other *Node) {
		if other.form == inline && other.entry == at && n == nil {
			n = other
		}
	})
	text, holder, gone := t.bytes, holderOf(n), span{n.entry, n.to}
	blank := func(from, to int) bool { return len(bytes.TrimSpace(text[from:to])) == 0 }
	if blank(holder.from+1, n.entry) && blank(n.to, holder.to-1) {
		return []splice{{span: span{holder.from + 1, holder.to - 1}}}
	}
	comma := skipTo(text, n.to, " \t\r\n")
	if text[comma] == ',' {
		gone.to = comma + 1
	}
	if _, first := t.indent(n.entry); first && skipTo(text, gone.to, " \t\r\n") >= lineEnd(text, gone.to) {
		return []splice{{span: span{lineStart(text, n.entry), lineEnd(text, gone.to)}}}
	}
	if before := bytes.TrimRight(text[:n.entry], " \t"); text[comma] != ',' && before[len(before)-1] == ',' {
		gone.from = len(before) - 1
	} else if text[comma] == ',' {
		gone.to = len(text) - len(bytes.TrimLeft(text[gone.to:], " \t"))
	}
	return []splice{{span: gone}}
}
