package tomlfile

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Value is what a key or a list holds.
type Value struct {
	// Path is the keys that lead to it, as in emitter.shape.radius.
	Path string
	// Data is a string, an int64, a float64, a bool, a date or time, a []any or a map[string]any. It is nil if the key is absent.
	Data any
	// Place is where the value is written. For an absent value, it is where the nearest enclosing value is.
	Place *Place
}

// Present reports whether the file has the value.
func (v Value) Present() bool { return v.Data != nil }

// Get returns the value of a table's key, which may be absent.
func (v Value) Get(key string) Value {
	table, _ := v.Data.(map[string]any)
	inner := Value{strings.TrimPrefix(v.Path+"."+key, "."), table[key], v.Place}
	if inner.Present() {
		inner.Place = v.Place.keys[key]
	}
	return inner
}

// Keys returns a table's keys in the order of the text. Any other value has none.
func (v Value) Keys() []string {
	table, _ := v.Data.(map[string]any)
	return slices.SortedFunc(maps.Keys(table), func(a, b string) int { return v.Place.keys[a].Offset - v.Place.keys[b].Offset })
}

// Len returns the length of a list, and 0 for any other value.
func (v Value) Len() int {
	list, _ := v.Data.([]any)
	return len(list)
}

// Item returns one of a list's items. It has the list's Path.
func (v Value) Item(i int) Value { return Value{v.Path, v.Data.([]any)[i], v.Place.items[i]} }

// Find follows a path of keys, and of indices in decimal. What it leads to may be absent.
func (v Value) Find(path ...string) Value {
	for _, step := range path {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < v.Len() {
			v = v.Item(i)
		} else {
			v = v.Get(step)
		}
	}
	return v
}

// Number returns an integer or a float, which may be infinite or NaN.
func (v Value) Number() (x float64, ok bool) {
	if whole, ok := v.Data.(int64); ok {
		return float64(whole), true
	}
	x, ok = v.Data.(float64)
	return x, ok
}

// QuotedNumber reports whether the value is text that would be a number without its quotes.
func (v Value) QuotedNumber() bool {
	text, isText := v.Data.(string)
	if !isText {
		return false
	}
	_, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return err == nil
}

// Bool returns true or false, or an error if the value is neither.
func (v Value) Bool() (bool, error) {
	if flag, ok := v.Data.(bool); ok {
		return flag, nil
	}
	if v.Data == "true" || v.Data == "false" {
		return false, v.Errorf("%q is text; true and false must be written without quotes", v.Data)
	}
	return false, v.IsNot("true or false")
}
