package scenefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/base/printable"
	"github.com/sconce3d/sconce/app/internal/format/schema"
)

// document is a TOML text that is being read. It keeps the first fault, so that the code that reads
// a table can be a plain list of its keys.
type document struct {
	lineEnds []int // the offsets of its line feeds
	// from begins the messages of an included file, and says where it was included.
	from string
	// includedAt is the offset in the first file of what has included this one.
	includedAt int
	*verdict
}

// verdict is shared by a file and those that it includes.
type verdict struct {
	fault   error
	faultAt int // an offset in the first file
	// lacking says that the fault is a missing key. Any other replaces it, as it may be that key misspelt.
	lacking bool
}

const backslashAdvice = `in a path, write / for \, or use 'single quotes'`

var errNotUTF8 = errors.New("the file is not UTF-8 text; save it with that encoding")

// parse returns a text's root table.
func parse(text []byte) (*table, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !utf8.Valid(text) {
		return nil, errNotUTF8
	}
	root := locate(text)
	switch keys, depth := root.measure(); {
	case keys > limits.SceneKeys:
		return nil, fmt.Errorf("the file has more than the limit of %d keys outside its [[lists]]; write materials inside their shapes", limits.SceneKeys)
	case depth > limits.SceneDepth:
		return nil, fmt.Errorf("its keys are nested deeper than the limit of %d", limits.SceneDepth)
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
			cause += "; " + backslashAdvice
		}
		return nil, fmt.Errorf("line %d: %s", line, printable.Name(cause))
	}
	if err != nil {
		return nil, err
	}
	doc := &document{verdict: &verdict{}}
	for offset, c := range text {
		if c == '\n' {
			doc.lineEnds = append(doc.lineEnds, offset)
		}
	}
	return value{doc: doc, data: data, place: root}.table(), nil
}

func runeAt(text []byte, line, column int) rune {
	for range line - 1 {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	r, _ := utf8.DecodeRune(text[min(max(column-1, 0), len(text)):])
	return r
}

// value is what a key or a list holds. Its data is nil if the key is absent, and each of the
// methods that convert it then returns the default that it is given.
type value struct {
	doc   *document
	path  string
	data  any
	place *place
	field *schema.Field // nil unless it is being described
}

func (v value) present() bool { return v.data != nil }

// where begins a message about the value.
func (v value) where() string {
	before, _ := slices.BinarySearch(v.doc.lineEnds, v.place.offset)
	return fmt.Sprintf("%sline %d: %.200s", v.doc.from, before+1, printable.Name(v.path))
}

func (v value) fail(format string, args ...any) {
	if doc := v.doc; doc.fault == nil || doc.lacking && v.present() {
		doc.fault, doc.lacking = fmt.Errorf("%s: %w", v.where(), fmt.Errorf(format, args...)), !v.present()
		doc.faultAt = cmp.Or(doc.includedAt, v.place.offset)
	}
}

// lack reports a fault that a missing key would cause, and so a misspelt one too.
func (v value) lack(why string) {
	v.data = nil
	v.fail("%s", why)
}

// wrong reports that the value, if there is one, is not what it must be.
func (v value) wrong(want string) {
	switch data := v.data.(type) {
	case nil:
	case string:
		v.fail("%.60q is not %s", data, want)
	case []any:
		v.fail("a list of %d is not %s", len(data), want)
	case map[string]any:
		v.fail("a table is not %s", want)
	default:
		v.fail("%v is not %s", data, want)
	}
}

// refuse reports a key that has no meaning where it stands.
func (v value) refuse(why string) {
	v.noting(func(f *schema.Field) { f.Refusal = why }).forbid(why)
}

// forbid is like refuse, for a key that an editor goes on offering.
func (v value) forbid(why string) {
	if v.present() {
		v.fail("%s", why)
	}
}
