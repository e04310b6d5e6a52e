package tomledit

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// Text is a TOML file. An edit that fails changes nothing.
type Text struct {
	bytes []byte // never written to, so that others may keep it
	root  *Node
	err   error
	shape int
}

// Parse returns a text, even if that has a fault. It keeps the bytes.
func Parse(text []byte) *Text {
	t := &Text{}
	t.Reset(text)
	return t
}

// Reset replaces the whole text.
func (t *Text) Reset(text []byte) {
	t.bytes, t.shape = text, t.shape+1
	t.root, t.err = parse(text)
}

// Bytes returns the text, which must not be changed. Later edits leave it as it is.
func (t *Text) Bytes() []byte { return t.bytes }

// Err returns the fault in its syntax, with which it has no values and takes no edits.
func (t *Text) Err() error { return t.err }

// Shape changes with every edit that does more than to change numbers and colours.
func (t *Text) Shape() int { return t.shape }

// Find returns the value at a path, or with none the whole table.
func (t *Text) Find(path ...string) *Node { return t.root.Find(path...) }

// Around returns the innermost value whose key, or else whose header, is the last before an offset. That is
// counted from after any byte order mark.
func (t *Text) Around(offset int) *Node {
	offset += t.start()
	found, at := t.root, -1
	t.root.Walk(func(n *Node) {
		if begins := cmp.Or(n.entry, n.from); n.to > 0 && begins <= offset && begins >= at {
			found, at = n, begins
		}
	})
	return found
}

func (t *Text) start() int {
	return len(t.bytes) - len(bytes.TrimPrefix(t.bytes, []byte(byteOrderMark)))
}

// splice replaces a span.
type splice struct {
	span
	with string
}

func insertion(at int, text string) splice { return splice{span{at, at}, text} }

func (t *Text) spliced(splices []splice) []byte {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.from - b.from })
	text, done := make([]byte, 0, len(t.bytes)+256), 0
	for _, s := range splices {
		text, done = append(append(text, t.bytes[done:max(s.from, done)]...), s.with...), max(s.to, done)
	}
	return append(text, t.bytes[done:]...)
}

// apply makes some splices, which may overlap only if they remove. Line feeds in them become the file's own.
func (t *Text) apply(splices ...splice) error {
	if first := lineEnd(t.bytes, 0); bytes.HasSuffix(t.bytes[:first], []byte("\r\n")) {
		for i := range splices {
			splices[i].with = strings.ReplaceAll(strings.ReplaceAll(splices[i].with, "\r\n", "\n"), "\n", "\r\n")
		}
	}
	text := t.spliced(splices)
	root, err := parse(text)
	if err == nil {
		t.bytes, t.root, t.shape = text, root, t.shape+1
	}
	return err
}

// renumber is apply for splices that only replace a number or a colour by another. It does not parse again, so a
// drag is quick in a long file.
func (t *Text) renumber(plain map[*Node]string, splices []splice) {
	for n, data := range plain {
		n.data = data
	}
	t.bytes = t.spliced(splices)
	if !slices.ContainsFunc(splices, func(s splice) bool { return len(s.with) != s.to-s.from }) {
		return
	}
	move := func(offset *int) {
		was := *offset
		for i := 0; i < len(splices) && splices[i].to <= was; i++ {
			*offset += len(splices[i].with) - (splices[i].to - splices[i].from)
		}
	}
	t.root.Walk(func(n *Node) {
		move(&n.entry)
		move(&n.from)
		move(&n.to)
		for i := range n.keys {
			move(&n.keys[i].from)
			move(&n.keys[i].to)
		}
	})
}

// indent returns the blanks with which the line of an offset begins, and whether nothing else comes before the offset.
func (t *Text) indent(at int) (blanks string, first bool) {
	line := t.bytes[max(lineStart(t.bytes, at), t.start()):max(at, t.start())]
	rest := bytes.TrimLeft(line, " \t")
	return string(line[:len(line)-len(rest)]), len(rest) == 0
}

// afterLine returns the splice that adds lines after that of an offset.
func (t *Text) afterLine(at int, lines string) splice {
	if at = lineEnd(t.bytes, at); at > t.start() && t.bytes[at-1] != '\n' {
		lines = "\n" + lines
	}
	return insertion(at, lines)
}
