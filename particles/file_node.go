package particles

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A fileNode is a value in a file. Its path is as in emitter[0].shape.radius.
type fileNode struct {
	lines map[string]int // by path
	path  string
	data  any // as the decoder gives it; nil if the key is absent
}

func parseFile(text []byte) (fileNode, error) {
	if !utf8.Valid(text) {
		return fileNode{}, errors.New("the file is not UTF-8 text; save it with that encoding")
	}
	index := lineIndex{text: text, line: 1, lines: map[string]int{}, lengths: map[string]int{}}
	if index.scan(); index.full {
		return fileNode{}, fmt.Errorf("line %d: the file has more keys, or longer or deeper ones, than any system needs", index.line)
	}
	data := map[string]any{}
	err := toml.Unmarshal(text, &data)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		cause := strings.TrimPrefix(syntax.Error(), "toml: ")
		if r := runeAt(text, line, column); r >= utf8.RuneSelf && strings.Contains(cause, "U+00") { // the decoder names only its first byte
			cause = fmt.Sprintf("unexpected character %+q; write plain spaces and quotes", r)
		}
		if strings.Contains(cause, "escape") {
			cause += `; in a path, write / for \, or use 'single quotes'`
		}
		err = fmt.Errorf("line %d: %s", line, escaped(cause))
	}
	return fileNode{lines: index.lines, data: data}, err
}

func runeAt(text []byte, line, column int) rune {
	for range line - 1 {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	r, _ := utf8.DecodeRune(text[min(max(column-1, 0), len(text)):])
	return r
}

func joinPath(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

func itemPath(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

func (n fileNode) child(key string) fileNode {
	table, _ := n.data.(map[string]any)
	return fileNode{n.lines, joinPath(n.path, key), table[key]}
}

// items returns nil if the value is no list.
func (n fileNode) items() (items []fileNode) {
	list, _ := n.data.([]any)
	for i, data := range list {
		items = append(items, fileNode{n.lines, itemPath(n.path, i), data})
	}
	return items
}

// line is that of the value's key, or else of the nearest table around it.
func (n fileNode) line() int {
	for path := n.path; path != ""; path = path[:max(strings.LastIndexAny(path, ".["), 0)] {
		if line, ok := n.lines[path]; ok {
			return line
		}
	}
	return 1
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

func (n fileNode) fault(format string, args ...any) error {
	return fmt.Errorf("line %d: %s: %s", n.line(), escaped(listIndex.ReplaceAllString(n.path, "")), fmt.Sprintf(format, args...))
}

// escaped spells out the characters of a key that cannot be printed.
func escaped(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// isNot says that the value is not what it must be.
func (n fileNode) isNot(want string) error {
	var got string
	switch data := n.data.(type) {
	case map[string]any:
		got = "a table"
	case []any:
		got = fmt.Sprint("a list of ", len(data))
	case string:
		got = fmt.Sprintf("%.60q", data)
	default:
		got = fmt.Sprint(data)
	}
	return n.fault("%s is not %s", got, want)
}

// A lineIndex finds the line of each key, which the decoder forgets, up to any error of syntax.
type lineIndex struct {
	text               []byte
	offset, line, keys int // of the last key
	lines              map[string]int
	lengths            map[string]int // of the [[lists]] so far
	full               bool
}

func (x *lineIndex) scan() {
	var parser unstable.Parser
	var table string
	for parser.Reset(x.text); !x.full && parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			x.value(table, node)
		} else if table = x.follow("", node); node.Kind == unstable.ArrayTable {
			x.lengths[table]++
			table = itemPath(table, x.lengths[table]-1)
			x.lines[table] = x.line
		}
	}
}

// follow returns the path of a node's dotted key, which goes on in the last table of any [[list]].
func (x *lineIndex) follow(path string, node *unstable.Node) string {
	for key := node.Key(); !x.full && key.Next(); {
		if n := x.lengths[path]; n > 0 {
			path = itemPath(path, n-1)
		}
		offset := max(x.offset, int(key.Node().Raw.Offset))
		x.line += bytes.Count(x.text[x.offset:offset], []byte("\n"))
		path, x.offset, x.keys = joinPath(path, string(key.Node().Data)), offset, x.keys+1
		if x.lines[path] == 0 {
			x.lines[path] = x.line
		}
		x.full = x.keys > maxFileKeys || len(path) > maxKeyPath
	}
	return path
}

func (x *lineIndex) value(path string, node *unstable.Node) {
	if x.full = x.full || len(path) > maxKeyPath; x.full {
		return
	}
	switch children := node.Children(); node.Kind {
	case unstable.KeyValue:
		x.value(x.follow(path, node), node.Value())
	case unstable.InlineTable:
		for children.Next() {
			x.value(path, children.Node())
		}
	case unstable.Array:
		for i := 0; children.Next(); i++ {
			x.value(itemPath(path, i), children.Node())
		}
	}
}
