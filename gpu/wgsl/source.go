// Package wgsl composes shaders from files and constants, and maps a compiler's errors back to them.
//
// WGSL has no imports, but its declarations may come in any order, so composing is joining. There is
// no preprocessor: a variant is a [Const] that the compiler folds, and a library's bindings move to
// the host's [Slot] because @group and @binding accept constant expressions.
//
// Every name in a library's WGSL begins with its prefix, as cluster_, CLUSTER_ or Cluster, so a host
// that avoids the prefix never collides with it. Only the names and members in the comment of the function
// that returns the WGSL are promised; the others, and the layout of the library's buffers, may change.
package wgsl

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// Source is WGSL text that remembers which file each line came from. The zero value is empty.
type Source struct {
	files []file
}

type file struct {
	name      string
	text      string // ends in a newline
	untrusted bool
}

// File returns the text of one file. The name appears in errors.
func File(name, text string) Source {
	text = strings.TrimPrefix(text, "\uFEFF")
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return Source{[]file{{name: name, text: text}}}
}

// Untrusted is [File] for text that the program did not bring itself, such as a user's effect. It may have a loop that
// never ends, so any shader that includes it is compiled with guards against that, and runs a little slower.
func Untrusted(name, text string) Source {
	source := File(name, text)
	source.files[0].untrusted = true
	return source
}

// Trusted reports whether none of the text is [Untrusted].
func (s Source) Trusted() bool {
	return !slices.ContainsFunc(s.files, func(f file) bool { return f.untrusted })
}

// Embedded joins files that are compiled into the program. It panics if one is missing.
func Embedded(fsys fs.FS, names ...string) Source {
	sources := make([]Source, len(names))
	for i, name := range names {
		text, err := fs.ReadFile(fsys, name)
		if err != nil {
			panic(err)
		}
		sources[i] = File(name, string(text))
	}
	return Join(sources...)
}

// Const declares a constant of the WGSL type that matches the Go type.
func Const[T bool | int32 | uint32 | float32](name string, value T) Source {
	var literal string
	switch v := any(value).(type) {
	case bool:
		literal = strconv.FormatBool(v)
	case int32:
		literal = fmt.Sprintf("i32(%d)", v)
	case uint32:
		literal = fmt.Sprintf("%du", v)
	case float32:
		literal = strconv.FormatFloat(float64(v), 'e', -1, 32) + "f"
	}
	return File("const "+name, fmt.Sprintf("const %s = %s;", name, literal))
}

// Slot is where a host places a library's bindings: a bind group, and the first binding in it.
type Slot struct {
	Group, Binding uint32
}

// Consts declares the slot as prefix_GROUP and prefix_BINDING.
func (s Slot) Consts(prefix string) Source {
	return Join(Const(prefix+"_GROUP", s.Group), Const(prefix+"_BINDING", s.Binding))
}

// Join concatenates sources. A file that several of them hold appears once.
func Join(sources ...Source) Source {
	var joined Source
	for _, source := range sources {
		for _, f := range source.files {
			if !slices.Contains(joined.files, f) {
				joined.files = append(joined.files, f)
			}
		}
	}
	return joined
}

// String returns the text to compile.
func (s Source) String() string {
	var text strings.Builder
	for _, f := range s.files {
		text.WriteString(f.text)
	}
	return text.String()
}
