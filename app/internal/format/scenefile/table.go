package scenefile

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/format/schema"
	"github.com/sconce3d/sconce/gpu/printable"
)

// table remembers the keys that were asked of it, which are then the ones that it may have.
type table struct {
	value
	fields map[string]any
	known  []string
}

// table returns an empty one if the value is absent or no table.
func (v value) table() *table {
	v.describe(schema.Table)
	fields, ok := v.Data.(map[string]any)
	if !ok {
		v.wrong("a table")
	}
	return &table{value: v, fields: fields}
}

func (v value) isTable() bool { return is[map[string]any](v) }

func is[T any](v value) bool {
	_, ok := v.Data.(T)
	return ok
}

// get returns the value of a key that the table may have.
func (t *table) get(key string) value {
	t.known = append(t.known, key)
	t.field.Child(key)
	return t.peek(key)
}

// need returns the value of a key that the table must have.
func (t *table) need(key string) value {
	v := t.get(key).noting(func(f *schema.Field) { f.Required = true })
	if !v.Present() {
		v.fail("the key is missing")
	}
	return v
}

func (t *table) peek(key string) value {
	v := value{t.Get(key), t.doc, t.field.Find(key)}
	if v.Present() {
		v.field = cmp.Or(t.doc.described[v.Place], v.field)
	}
	return v
}

// entries yields the keys and their values, in the order of the text.
func (t *table) entries() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		for _, key := range t.Keys() {
			if !yield(key, t.peek(key)) {
				return
			}
		}
	}
}

// end refuses any key that was not asked for.
func (t *table) end() {
	for key, v := range t.entries() {
		if !slices.Contains(t.known, key) {
			v.fail("unknown key; the keys here are %s", listed(slices.Values(t.known)))
			if t.field == nil {
				return
			}
			t.field.Child(key).Refusal = "unknown key"
		}
	}
}

// list returns the items of a list. Anything else is reported as not what is wanted.
func (v value) list(want string) []value {
	v.describe(schema.List)
	data, ok := v.Data.([]any)
	if !ok {
		v.wrong(want)
	}
	items := make([]value, len(data))
	for i := range data {
		item := v.Item(i)
		items[i] = value{item, v.doc, v.doc.described[item.Place]}
		if v.field != nil && v.field.Kind == schema.List {
			items[i].field = v.field.Child(strconv.Itoa(i))
		}
	}
	return items
}

// tables yields each table of a list, and ends it afterwards.
func (v value) tables() iter.Seq[*table] {
	return func(yield func(*table) bool) {
		for _, item := range v.list("a list of tables; begin each with [[" + v.Path + "]]") {
			t := item.table()
			if !yield(t) {
				return
			}
			if t.end(); v.doc.fault != nil {
				return
			}
		}
	}
}

// listed joins names for a message.
func listed(names iter.Seq[string]) string {
	const most = 60
	sorted := slices.Compact(slices.Sorted(names))
	if len(sorted) > most {
		sorted = append(sorted[:most], "...")
	}
	return cmp.Or(printable.Name(strings.Join(sorted, ", ")), "none")
}
