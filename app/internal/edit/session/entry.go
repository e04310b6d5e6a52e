package session

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
)

// Ref names a table of the scene file: an item of a list such as "shape", a named material, or one such as "sky" with no Key.
type Ref struct{ Table, Key string }

// Path returns the way to it in the file.
func (r Ref) Path() tomledit.Path {
	if r.Key == "" {
		return tomledit.Path{r.Table}
	}
	return tomledit.Path{r.Table, r.Key}
}

// RefOf returns the table that holds a value.
func RefOf(at tomledit.Path) Ref {
	if len(at) > 1 && !slices.Contains(singles, at[0]) {
		return Ref{at[0], at[1]}
	}
	return Ref{Table: strings.Join(at[:min(len(at), 1)], "")}
}

// The file's lists of things, its other lists, and its tables of which there is only one.
var (
	thingLists = []string{"group", "include", "model", "shape", "light", "camera", "projector", "decal", "particles", "collider", "fog_volume"}
	otherLists = []string{"post_effect", "view", "probe_grid", "reflection_probe", "material"}
	singles    = []string{"sky", "fog", "look", "baked", "layers"}
)

// Thing reports whether it is placed, and so can have a parent.
func (r Ref) Thing() bool { return slices.Contains(thingLists, r.Table) }

// Named reports whether it can have a name.
func (r Ref) Named() bool { return r.Thing() || r.Table == "material" || r.Table == "view" }

// Entry is a table as the outline lists it.
type Entry struct {
	Ref
	// Label is its Name, or else says what it is.
	Name, Label string
	Parent      *Entry
	Children    []*Entry
}

type entries struct {
	shape  int
	all    []*Entry
	byRef  map[Ref]*Entry
	things map[string]*Entry
}

// Entries returns every table of the scene, things first. It is the same slice until they change.
func (s *Session) Entries() []*Entry {
	e := &s.entries
	if e.shape == s.Scene.Shape() {
		return e.all
	}
	before := e.byRef
	*e = entries{shape: s.Scene.Shape(), byRef: make(map[Ref]*Entry, len(e.all)), things: map[string]*Entry{}}
	var parents []string
	for _, table := range slices.Concat(thingLists, singles, otherLists) {
		for _, r := range s.Refs(table) {
			n := s.Scene.Find(r.Path()...)
			entry := &Entry{Ref: r, Name: n.Find("name").Text()}
			if table == "material" {
				entry.Name = r.Key
			}
			if entry.Label = entry.Name; entry.Name == "" {
				entry.Label = label(table, n)
			} else if r.Thing() {
				e.things[entry.Name] = entry
			}
			e.all, e.byRef[r], parents = append(e.all, entry), entry, append(parents, n.Find("parent").Text())
		}
	}
	for i, entry := range e.all {
		include, _, _ := strings.Cut(parents[i], "/")
		if parent := cmp.Or(e.things[parents[i]], e.things[include]); parent != nil && !parent.under(entry) {
			entry.Parent, parent.Children = parent, append(parent.Children, entry)
		}
	}
	selection := slices.Clone(s.selection)
	for i, r := range selection { // an undo or a reload may have moved it along its list
		if was := before[r]; was != nil && r.Thing() && e.things[was.Name] != nil {
			selection[i] = e.things[was.Name].Ref
		}
	}
	s.Select(selection...)
	return e.all
}

// Refs returns the tables of one kind.
func (s *Session) Refs(table string) (refs []Ref) {
	n := s.Scene.Find(table)
	if n != nil && slices.Contains(singles, table) {
		return []Ref{{Table: table}}
	}
	for i, child := range n.Children() {
		refs = append(refs, Ref{table, cmp.Or(child.Key, strconv.Itoa(i))})
	}
	return refs
}

// Entry returns that of a table, or nil.
func (s *Session) Entry(r Ref) *Entry {
	s.Entries()
	return s.entries.byRef[r]
}

// under reports whether the entry is other, or one of its descendants.
func (e *Entry) under(other *Entry) bool { return e != nil && (e == other || e.Parent.under(other)) }

func label(table string, n *tomledit.Node) string {
	if file := cmp.Or(n.Find("file").Text(), n.Find("shader").Text()); file != "" && slices.Contains([]string{"model", "include", "particles", "post_effect"}, table) {
		return strings.TrimSuffix(path.Base(file), path.Ext(file))
	}
	switch kind := n.Find("type").Text(); {
	case table == "shape" && kind != "":
		return Title(kind)
	case table == "light" && kind != "":
		return Title(kind) + " light"
	}
	return Title(table)
}

// Title spells a key for people.
func Title(key string) string {
	if special := map[string]string{"fov": "Field of view", "aa": "Anti-aliasing", "params": "Parameters", "lod": "Levels of detail", "in": "Inputs"}[key]; special != "" {
		return special
	}
	words := strings.Split(key, "_")
	for i, word := range words {
		if slices.Contains([]string{"uv", "ior", "lut", "guid", "hsv"}, word) {
			words[i] = strings.ToUpper(word)
		} else if word == "uvs" {
			words[i] = "UVs"
		}
	}
	text := strings.Join(words, " ")
	first, size := utf8.DecodeRuneInString(text)
	return strings.TrimPrefix(string(unicode.ToUpper(first)), "\ufffd") + text[size:]
}
