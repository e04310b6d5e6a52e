package session

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
)

// Copy returns the selection, with all that it carries, as a part of a scene file.
func (s *Session) Copy() string {
	text, lists := tomledit.Parse(nil), map[string][]tomledit.Value{}
	for _, entry := range s.family() {
		if source := s.Scene.Source(s.Scene.Find(entry.Path()...)); entry.Table == "material" {
			s.Check(text.Set(entry.Path(), source))
		} else if entry.Key != "" {
			lists[entry.Table] = append(lists[entry.Table], source)
		}
	}
	for _, list := range slices.Sorted(maps.Keys(lists)) {
		s.Check(text.Append(tomledit.Path{list}, lists[list]...))
	}
	return string(text.Bytes())
}

// Paste adds the lists and materials of a part of a scene file, under names of their own, and selects them.
func (s *Session) Paste(part string) {
	from := tomledit.Parse([]byte(part))
	s.Entries()
	renamed, given := map[string]string{}, map[string]bool{}
	for _, list := range thingLists {
		for _, n := range from.Find(list).Children() {
			if name := n.Find("name").Text(); name != "" {
				renamed[name] = Unused(name, " ", func(name string) bool { return given[name] || s.entries.things[name] != nil })
				given[renamed[name]] = true
			}
		}
	}
	var pasted []Ref
	for _, list := range slices.Concat(thingLists, otherLists) {
		var tables []tomledit.Value
		for _, n := range from.Find(list).Children() {
			if n.Kind() != tomledit.Table {
				continue
			}
			r := Ref{list, strconv.Itoa(len(s.Scene.Find(list).Children()) + len(tables))}
			if list == "material" {
				r.Key = Unused(n.Key, " ", func(name string) bool { return s.Scene.Find(list, name) != nil })
				s.Set(s.Scene, r.Path(), from.Source(n))
			} else {
				tables = append(tables, s.renamedCopy(r, from, n, renamed))
			}
			pasted = append(pasted, r)
		}
		s.Edit(s.Scene, func(t *tomledit.Text) error { return t.Append(tomledit.Path{list}, tables...) })
	}
	if pasted != nil {
		s.Select(pasted...)
		s.Select(s.Roots()...)
	}
}

func (s *Session) renamedCopy(r Ref, from *tomledit.Text, n *tomledit.Node, renamed map[string]string) tomledit.Value {
	table, name, parent := from.Source(n), n.Find("name").Text(), n.Find("parent").Text()
	if name != "" && r.Thing() {
		table = table.With(tomledit.Path{"name"}, tomledit.Quoted(renamed[name]))
	} else if name != "" {
		table = table.With(tomledit.Path{"name"}, tomledit.Quoted(Unused(name, " ", func(name string) bool {
			return slices.ContainsFunc(s.Entries(), func(e *Entry) bool { return e.Table == r.Table && e.Name == name })
		})))
	}
	if renamed[parent] != "" {
		return table.With(tomledit.Path{"parent"}, tomledit.Quoted(renamed[parent]))
	} else if s.Named(parent) == (Ref{}) && !strings.Contains(parent, "/") {
		return table.With(tomledit.Path{"parent"}, "")
	}
	return table
}
