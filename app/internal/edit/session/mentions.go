package session

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// mention is a reference by name, under a key such as "parent". Under "include" it stands for all the names that
// begin with it.
type mention struct{ key, name string }

// namesOf returns the mentions by which other tables can refer to some entries.
func (s *Session) namesOf(entries ...*Entry) map[mention]bool {
	names := map[mention]bool{}
	for _, e := range entries {
		if names[mention{e.Table, e.Name}] = true; e.Thing() {
			names[mention{"parent", e.Name}] = true
		}
		if e.Name == "" && e.Table == "camera" {
			names[mention{"camera", e.Key}] = true
		} else if e.Name == "" && e.Table == "include" {
			for _, name := range s.carriedNames(e.Ref) {
				names[mention{"parent", name}], names[mention{"camera", name}] = true, true
			}
		}
	}
	return names
}

// made returns the things that a table has made: its own, and then those that it includes.
func (s *Session) made(r Ref) []*script.Thing {
	if thing, _ := s.Thing(r); thing == nil {
		return nil
	}
	index, _ := strconv.Atoi(r.Key)
	first, origins := s.live.firsts[r.Table][index], s.live.shown.Origins
	end := first
	for end < len(origins) && origins[end] == origins[first] {
		end++
	}
	return s.Content().Things[first:end]
}

func (s *Session) carriedNames(include Ref) (names []string) {
	for i, thing := range s.made(include) {
		if i > 0 && thing.Name != "" {
			names = append(names, thing.Name)
		}
	}
	return names
}

// mentions returns the strings of the scene that are some names.
func (s *Session) mentions(names map[mention]bool) (found []*tomledit.Node) {
	s.Scene.Find().Walk(func(n *tomledit.Node) {
		key, texts := n.Key, []*tomledit.Node{n}
		if key == "cameras" {
			key, texts = "camera", n.Children()
		}
		for _, text := range texts {
			include, _, inner := strings.Cut(text.Text(), "/")
			carried := inner && (key == "parent" || key == "camera") && names[mention{"include", include}]
			if text.Text() != "" && (carried || names[mention{key, text.Text()}]) && !slices.Contains(text.Path(), "extras") {
				found = append(found, text)
			}
		}
	})
	return found
}

// followMaterial gives the emitters that name a material another, or with "" none.
func (s *Session) followMaterial(name string, value tomledit.Value) {
	for _, thing := range s.Scene.Find("particles").Children() {
		f := s.OpenFile(s.Scene, thing.Find("file").Text())
		for i := 0; f != nil && i < len(f.Find("emitter").Children()); i++ {
			if at := (tomledit.Path{"emitter"}).At(i).To("material"); f.Find(at...).Text() == name {
				s.Set(f, at, value)
			}
		}
	}
}
