package scenefile

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/base/printable"
	"github.com/sconce3d/sconce/app/internal/format/schema"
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
	fields, ok := v.data.(map[string]any)
	if !ok {
		v.wrong("a table")
	}
	return &table{value: v, fields: fields}
}

func (v value) isTable() bool { return is[map[string]any](v) }

func is[T any](v value) bool {
	_, ok := v.data.(T)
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
	if !v.present() {
		v.fail("the key is missing")
	}
	return v
}

func (t *table) peek(key string) value {
	v := value{t.doc, strings.TrimPrefix(t.path+"."+key, "."), t.fields[key], t.place, t.field.Find(key)}
	if own := t.place.keys[key]; own != nil && t.fields != nil {
		v.place, v.field = own, cmp.Or(own.field, v.field)
	}
	return v
}

// entries yields the keys and their values, in the order of the text.
func (t *table) entries() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		inText := func(a, b string) int { return t.place.keys[a].offset - t.place.keys[b].offset }
		for _, key := range slices.SortedFunc(maps.Keys(t.fields), inText) {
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
	data, ok := v.data.([]any)
	if !ok {
		v.wrong(want)
	}
	items := make([]value, len(data))
	for i := range data {
		items[i] = value{v.doc, v.path, data[i], v.place.items[i], v.place.items[i].field}
		if v.field != nil && v.field.Kind == schema.List {
			items[i].field = v.field.Child(strconv.Itoa(i))
		}
	}
	return items
}

// tables yields each table of a list, and ends it afterwards.
func (v value) tables() iter.Seq[*table] {
	return func(yield func(*table) bool) {
		for _, item := range v.list("a list of tables; begin each with [[" + v.path + "]]") {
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
