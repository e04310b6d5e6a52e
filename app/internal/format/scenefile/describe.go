package scenefile

import (
	"maps"
	"slices"

	"github.com/sconce3d/sconce/app/internal/format/schema"
)

// As the loader reads a key, it notes the key's type, range and default in a [schema.Field], if an editor has asked
// for one. So the schema cannot differ from the loader. Where a key is read twice, the first note counts.

// undescribed reports whether the value has a field that has no kind yet.
func (v value) undescribed() bool { return v.field != nil && v.field.Kind == schema.Unknown }

func (v value) describe(kind schema.Kind) {
	if v.undescribed() {
		v.field.Kind = kind
	}
}

func (v value) describeNumbers(kind schema.Kind, within span, defaults ...float32) {
	if !v.undescribed() {
		return
	}
	f := v.field
	f.Kind, f.Size, f.Low, f.High = kind, len(defaults), within.low, within.high
	if f.Default != nil {
		return
	}
	for _, x := range defaults {
		if float32(within.low) > x {
			x, f.Unset = 1, true
		}
		f.Default = append(f.Default, float64(x))
	}
}

func describeChoice[T any](v value, named map[string]T) {
	if v.undescribed() {
		v.field.Kind, v.field.Choices = schema.Choice, slices.Sorted(maps.Keys(named))
	}
}

// noting applies note to the value's field, if it has one, and returns the value.
func (v value) noting(note func(*schema.Field)) value {
	if v.field != nil {
		note(v.field)
	}
	return v
}

// usually gives the default of a number whose absence the engine fills in.
func (v value) usually(x ...float64) value {
	return v.noting(func(f *schema.Field) { f.Default = slices.Clone(x) })
}

// unset marks a number that means something else when it is absent.
func (v value) unset(first ...float64) value {
	return v.usually(first...).noting(func(f *schema.Field) { f.Unset = true })
}

func (v value) rival() value { return v.noting(func(f *schema.Field) { f.Rival = true }) }

// expanding marks a value that may also be written as a table, with the plain value under key.
func (v value) expanding(key string) value {
	return v.noting(func(f *schema.Field) { f.Expands = key })
}

// among has an editor suggest the names of the scene's layers or things.
func (v value) among(names schema.Names) value {
	if !is[[]any](v) && v.field != nil && v.field.Starter == "" {
		v.describe(schema.Text)
	}
	return v.noting(func(f *schema.Field) { f.Names = names })
}

// file marks a path.
func (v value) file(extensions ...string) value {
	if v.undescribed() {
		v.field.Kind, v.field.Extensions = schema.File, slices.Clone(extensions)
	}
	return v
}

// starting gives a list's new item.
func (v value) starting(item string) value {
	return v.noting(func(f *schema.Field) { f.Kind, f.Starter = schema.List, item })
}

// startingFrom is like starting, for an item that has one of some names.
func startingFrom[T any](v value, item string, named map[string]T) value {
	describeChoice(v, named)
	return v.starting(item)
}
