package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/gpu/printable"
)

// parse decodes a glTF 2 document.
func parse(text []byte) (*document, error) {
	if err := checkLimits(text); err != nil {
		return nil, err
	}
	doc := new(document)
	err := json.Unmarshal(text, doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s: bad JSON: %w", position(text, int(syntax.Offset)-1), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(mismatch.Value, "number ") {
		text, doc = withPlainIntegers(text), new(document)
		err = json.Unmarshal(text, doc)
	}
	// The version comes before the fields' types, which differ in other versions.
	version := doc.Asset.Version
	if major, _, _ := strings.Cut(version, "."); version != "" && major != "2" {
		return nil, fmt.Errorf("asset.version: glTF %.20q is not supported, only 2.0", version)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s: expected %s, found %.40s", place(text, mismatch), expected(mismatch.Type), mismatch.Value)
	}
	switch least := doc.Asset.MinVersion; {
	case err != nil:
		return nil, err
	case version == "":
		return nil, errors.New("not a glTF file: it has no asset.version")
	case least != "" && least != "2.0":
		return nil, fmt.Errorf("asset.minVersion: glTF %.20q is not supported, only 2.0", least)
	}
	return doc, checkNulls(text)
}

// checkLimits checks JSON before it is decoded.
func checkLimits(text []byte) error {
	var commas [limits.JSONDepth + 1]int // in each open list or object
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = endOfString(text, i)
		case '[', '{':
			if depth++; depth > limits.JSONDepth {
				return fmt.Errorf("%s: the JSON is nested past the limit of %d levels", position(text, i), limits.JSONDepth)
			}
			commas[depth] = 0
		case ']', '}':
			depth = max(depth-1, 0)
		case ',':
			if commas[depth]++; commas[depth] >= limits.JSONListLength {
				return fmt.Errorf("%s: a list is longer than the limit of %d entries", position(text, i), limits.JSONListLength)
			}
		}
	}
	return nil
}

// endOfString returns the offset of the quote that closes the one at start.
func endOfString(text []byte, start int) int {
	i := start + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// withPlainIntegers respells the whole numbers in valid JSON. glTF allows 3.0 and 1e3 for an
// integer, and encoding/json does not.
func withPlainIntegers(text []byte) []byte {
	const exact = 1 << 53
	plain := make([]byte, 0, len(text))
	for len(text) > 0 {
		length := 1
		switch c := text[0]; {
		case c == '"':
			length += endOfString(text, 0)
		case c >= '0' && c <= '9':
			length = len(text) - len(bytes.TrimLeft(text, "0123456789.eE+-"))
			if x, err := strconv.ParseFloat(string(text[:length]), 64); err == nil && x < exact && x == math.Trunc(x) {
				plain, text = strconv.AppendInt(plain, int64(x), 10), text[length:]
				continue
			}
		}
		plain, text = append(plain, text[:length]...), text[length:]
	}
	return plain
}

func position(text []byte, offset int) string {
	before := text[:max(offset, 0)]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n'))
}

// place returns the path of a value of the wrong type, with the indices that the error leaves out.
func place(text []byte, mismatch *json.UnmarshalTypeError) string {
	type level struct {
		list   bool
		tokens int // the keys and values begun so far
		key    string
	}
	var open []level
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		if token == json.Delim(']') || token == json.Delim('}') {
			open = open[:len(open)-1]
			continue
		}
		if len(open) > 0 {
			top := &open[len(open)-1]
			if top.tokens++; !top.list && top.tokens%2 == 1 {
				top.key, _ = token.(string)
			}
		}
		if decoder.InputOffset() >= mismatch.Offset {
			break
		}
		if delimiter, ok := token.(json.Delim); ok {
			open = append(open, level{list: delimiter == '['})
		}
	}
	// A type that decodes itself reports an offset of its own, which leads elsewhere.
	if strings.HasSuffix(mismatch.Field, "extensions") {
		return mismatch.Field
	}
	path := ""
	for _, level := range open {
		if level.list {
			path += fmt.Sprintf("[%d]", level.tokens-1)
		} else {
			path += fmt.Sprintf(".%.60s", printable.Name(level.key))
		}
	}
	return strings.TrimPrefix(path, ".")
}

func expected(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float32, reflect.Float64:
		return "a finite number"
	}
	return "a whole number"
}
