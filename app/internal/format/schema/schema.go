// Package schema describes the keys of a file, for an editor to show. A loader fills it in while it reads them.
package schema

// Kind is the form of a value.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Numbers      // one, or a list of a fixed length
	Color        // linear numbers, or "#rrggbb"
	Flag
	Text   // any; Choices are suggestions
	Choice // one of Choices
	File   // a path that ends in one of Extensions, or one of Choices
	Table
	List
	Free // a table of any keys
)

// Names are choices that only the whole scene knows.
type Names uint8

// The sets of names.
const (
	NoNames Names = iota
	Layers
	Things
)

// Field is a key of a table, or an item of a list, whether or not the file has it.
type Field struct {
	// Key is an item's index in decimal.
	Key  string
	Kind Kind
	Doc  string
	// Fields are a table's keys in the order that they were read, or a list's items.
	Fields []*Field

	// Size is how many numbers there are. If Even is set, one may stand for all.
	Size        int
	Even, Whole bool
	// Sizable says that there may be any count from 1 to 4.
	Sizable   bool
	Low, High float64
	// Soft says that only a slider keeps to those bounds.
	Soft bool
	// Default is the numbers that stand for an absent value; for a flag, 0 or 1. Word is the default of a choice.
	Default []float64
	Word    string
	// Unset says that an absent value does not stand for any number. Default is then what an editor starts from.
	Unset bool

	Choices, Extensions []string
	Names               Names
	// Graph says that a file may be a node graph. Word is then the hook of a new one.
	Graph bool
	// Lines says that a text is code.
	Lines bool
	// Starter is a new item of a list, in TOML. A %s in it stands for one of the choices, in quotes.
	Starter string
	// Expands says that the value may also be written as a table. It is the key there that holds the plain value, or
	// "-" if none does.
	Expands string

	Required bool
	// Keyable says that keyframes may have it too.
	Keyable bool
	// Rival says that a table may have only one of the keys that are marked so.
	Rival bool
	// Refusal, unless empty, is why the key is not allowed beside the table's other keys.
	Refusal string
}

// Find returns the field at the end of a path of keys, or nil.
func (f *Field) Find(path ...string) *Field {
	if f == nil || len(path) == 0 {
		return f
	}
	for _, inner := range f.Fields {
		if inner.Key == path[0] {
			return inner.Find(path[1:]...)
		}
	}
	return nil
}

// Child returns the field of a key, which it adds if need be. It returns nil if f is nil.
func (f *Field) Child(key string) *Field {
	child := f.Find(key)
	if f != nil && child == nil {
		child = &Field{Key: key}
		f.Fields = append(f.Fields, child)
	}
	return child
}
