// Package tomlfile reads TOML that people write by hand. Each value remembers its key and its line,
// so that an error about it can name both.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/sconce3d/sconce/gpu/printable"
)

// MaxDepth bounds the nesting of keys, which are walked by recursion.
const MaxDepth = 32

// ErrTooManyKeys is in the error of a text that has more keys than [Parse] was told to take.
var ErrTooManyKeys = errors.New("the file has more keys outside its [[lists]] than the limit")

// Parse returns a text's root table. A byte order mark is skipped.
//
// maxKeys limits the number of keys, because decoding time is quadratic in it. In a list, only the latest item's keys
// count.
func Parse(text []byte, maxKeys int) (Value, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !utf8.Valid(text) {
		return Value{}, errors.New("the file is not UTF-8 text; save it with that encoding")
	}
	root, err := locate(text, maxKeys)
	if err != nil {
		return Value{}, err
	}
	data := map[string]any{}
	if err := toml.Unmarshal(text, &data); err != nil {
		return Value{}, explain(text, err)
	}
	return Value{Data: data, Place: root}, nil
}

// explain gives a syntax error its line, and advice for the common slips.
func explain(text []byte, err error) error {
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, column := syntax.Position()
	cause := strings.TrimPrefix(syntax.Error(), "toml: ")
	if r := runeAt(text, line, column); r >= utf8.RuneSelf && strings.Contains(cause, "U+00") { // the decoder names only its first byte
		cause = fmt.Sprintf("unexpected character %+q; write plain spaces and quotes", r)
	}
	if strings.Contains(cause, "escape") {
		cause += `; in a path, write / for \, or use 'single quotes'`
	}
	return fmt.Errorf("line %d: %s", line, printable.Name(cause))
}

func runeAt(text []byte, line, column int) rune {
	for range line - 1 {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	r, _ := utf8.DecodeRune(text[min(max(column-1, 0), len(text)):])
	return r
}
