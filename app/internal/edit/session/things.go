package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Add adds a table to the scene, and selects it. Of one such as the sky there stays only one.
func (s *Session) Add(table string, value tomledit.Value) {
	r := Ref{Table: table}
	switch {
	case table == "material":
		r.Key = Unused("material", " ", func(name string) bool { return s.Scene.Find(table, name) != nil })
		s.Set(s.Scene, r.Path(), value)
	case !slices.Contains(singles, table):
		r.Key = strconv.Itoa(len(s.Scene.Find(table).Children()))
		s.Edit(s.Scene, func(t *tomledit.Text) error { return t.Append(tomledit.Path{table}, value) })
	case s.Scene.Find(table) == nil:
		s.Set(s.Scene, r.Path(), value)
	}
	s.Select(r)
}

// Unused returns name if it is free, and otherwise adds joint and a number, as in "box 2".
func Unused(name, joint string, taken func(string) bool) string {
	stem := cmp.Or(strings.TrimSuffix(strings.TrimRight(name, "0123456789"), joint), name)
	for number := 2; taken(name); number++ {
		name = stem + joint + strconv.Itoa(number)
	}
	return name
}

// family returns the selected entries and all that they carry.
func (s *Session) family() (family []*Entry) {
	for _, entry := range s.Entries() {
		for above := entry; above != nil; above = above.Parent {
			if s.selected[above.Ref] {
				family = append(family, entry)
				break
			}
		}
	}
	return family
}

// Roots returns the selected tables that no other selected one carries.
func (s *Session) Roots() []Ref {
	return slices.DeleteFunc(slices.Clone(s.Selection()), func(r Ref) bool {
		above := s.entries.byRef[r].Parent
		for above != nil && !s.selected[above.Ref] {
			above = above.Parent
		}
		return above != nil
	})
}

// Rename gives a table a name, wherever it is mentioned. An empty one takes its name away, if nothing needs that.
func (s *Session) Rename(r Ref, name string) {
	entry, name := s.Entry(r), strings.TrimSpace(name)
	if entry == nil || name == entry.Name {
		return
	}
	renamed := map[*tomledit.Node]string{}
	for _, n := range s.mentions(s.namesOf(entry)) {
		switch {
		case r.Table != "include":
			renamed[n] = name
		case entry.Name == "":
			renamed[n] = name + "/" + n.Text()
		default:
			renamed[n] = name + strings.TrimPrefix(n.Text(), entry.Name)
		}
	}
	switch {
	case name == "" && (len(renamed) > 0 || r.Table == "material"):
		s.Check(fmt.Errorf("%s needs its name", entry.Label))
	case name == "":
		s.Set(s.Scene, r.Path().To("name"), "")
	case slices.ContainsFunc(s.Entries(), func(e *Entry) bool { return e.Name == name && (e.Table == r.Table || e.Thing() && r.Thing()) }):
		s.Check(fmt.Errorf("the name %q is taken", name))
	case r.Table == "material":
		s.Edit(s.Scene, func(t *tomledit.Text) error { return cmp.Or(t.SetStrings(renamed), t.Rename(r.Path(), name)) })
		s.followMaterial(entry.Name, tomledit.Quoted(name))
		s.Select(Ref{r.Table, name})
	default:
		s.Edit(s.Scene, func(t *tomledit.Text) error {
			return cmp.Or(t.SetStrings(renamed), t.Set(r.Path().To("name"), tomledit.Quoted(name)))
		})
	}
	s.Repair()
}

// nameOf returns a thing's name, and gives it one if it has none.
func (s *Session) nameOf(r Ref) string {
	if entry := s.Entry(r); entry.Name == "" {
		s.Rename(r, Unused(entry.Label, " ", func(name string) bool { return s.entries.things[name] != nil }))
	}
	return s.Entry(r).Name
}

// Named returns the thing of a name, or the zero Ref.
func (s *Session) Named(name string) Ref {
	s.Entries()
	return cmp.Or(s.entries.things[name], &Entry{}).Ref
}

// Reparent has a thing carry others, or with the zero Ref none. They stay where they are, unless they have keyframes.
func (s *Session) Reparent(children []Ref, parent Ref) {
	above, name := asset.At(0, 0, 0), tomledit.Value("")
	if pose, placed := s.Pose(parent); placed {
		above = pose.World
	}
	if scale := above.Scale; scale[0] != scale[1] || scale[1] != scale[2] || scale[0] == 0 {
		s.Check(errors.New("a parent's scale must be one number; change its size instead"))
		return
	}
	for _, r := range children {
		if !r.Thing() || s.Entry(parent).under(s.Entry(r)) || s.Entry(r).Parent == s.Entry(parent) {
			continue
		}
		if parent != (Ref{}) {
			name = tomledit.Quoted(s.nameOf(parent))
		}
		s.Set(s.Scene, r.Path().To("parent"), name)
		if pose, placed := s.Pose(r); placed && s.Scene.Find(r.Path().To("keyframes")...) == nil {
			s.rebase(r, pose.Parent, above)
		}
	}
}

// rebase takes a table's place from one parent's space to another's.
func (s *Session) rebase(r Ref, from, to asset.Transform) {
	back, ratio := to.Rotation.Conjugate(), from.Scale[0]/to.Scale[0]
	set := func(key string, was, now mgl32.Vec3) {
		if now.Sub(was).Len() > 1e-5 {
			s.Set(s.Scene, r.Path().To(key), Rounded(4, now[:]...))
		}
	}
	point := func(key string) {
		was := s.Vector(r, key, 0)
		set(key, was, back.Rotate(asset.At(was.Elem()).In(from).Position.Sub(to.Position)).Mul(1/to.Scale[0]))
	}
	if point("position"); s.Track(r.Path(), "look_at").Used() {
		point("look_at")
	} else {
		s.Turn(r, back.Mul(from.Rotation).Mul(script.Euler(s.Vector(r, "rotation", 0))))
	}
	set("scale", s.Vector(r, "scale", 1), s.Vector(r, "scale", 1).Mul(ratio))
}
