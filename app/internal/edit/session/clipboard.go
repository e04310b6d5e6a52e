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
		if source := s.Scene.Source(s.Scene.Find(entry.Path()...)); entry.Table == "material" || entry.Key == "" {
			s.Check(text.Set(entry.Path(), source))
		} else {
			lists[entry.Table] = append(lists[entry.Table], source)
		}
	}
	for _, list := range slices.Sorted(maps.Keys(lists)) {
		s.Check(text.Append(tomledit.Path{list}, lists[list]...))
	}
	return string(text.Bytes())
}

// Paste adds the tables of a part of a scene file, under names of their own, and selects them. It replaces no sky, or the like.
func (s *Session) Paste(part string) {
	from := tomledit.Parse([]byte(part))
	s.Entries()
	renamed, given, unnamed := map[string]string{}, map[string]bool{}, map[*tomledit.Node]string{}
	taken := func(name string) bool { return given[name] || s.entries.things[name] != nil }
	for _, list := range thingLists {
		for _, n := range from.Find(list).Children() {
			if name := n.Find("name").Text(); name != "" {
				renamed[name] = Unused(name, " ", taken)
				given[renamed[name]] = true
			}
		}
	}
	for _, n := range from.Find("include").Children() {
		if s.clashes(n) {
			unnamed[n] = Unused(label("include", n), " ", taken)
			given[unnamed[n]] = true
		}
	}
	var pasted []Ref
	for _, table := range singles {
		if n := from.Find(table); n != nil && s.Scene.Find(table) == nil && s.Set(s.Scene, tomledit.Path{table}, from.Source(n)) {
			pasted = append(pasted, Ref{Table: table})
		}
	}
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
			} else if unnamed[n] != "" {
				tables = append(tables, s.renamedCopy(r, from, n, renamed).With(tomledit.Path{"name"}, tomledit.Quoted(unnamed[n])))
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

// clashes reports whether a further include needs a name, since its things' own are taken.
func (s *Session) clashes(include *tomledit.Node) bool {
	return include.Find("name") == nil && slices.ContainsFunc(s.Refs("include"), func(r Ref) bool {
		return s.Entry(r).Name == "" && s.Scene.Find(r.Path().To("file")...).Text() == include.Find("file").Text() && s.carriedNames(r) != nil
	})
}

// renamedMention returns what a name becomes, which may be that of something in an include.
func renamedMention(name string, renamed map[string]string) string {
	if include, inner, carried := strings.Cut(name, "/"); carried && renamed[name] == "" && renamed[include] != "" {
		return renamed[include] + "/" + inner
	}
	return renamed[name]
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
	if camera := renamedMention(n.Find("camera").Text(), renamed); camera != "" {
		table = table.With(tomledit.Path{"camera"}, tomledit.Quoted(camera))
	}
	if copied := renamedMention(parent, renamed); copied != "" {
		return table.With(tomledit.Path{"parent"}, tomledit.Quoted(copied))
	} else if parent != "" && s.Named(parent) == (Ref{}) && s.Instance().Find(parent) == nil {
		return table.With(tomledit.Path{"parent"}, "")
	}
	return table
}
