package session

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sconce3d/sconce/app/internal/edit/tomledit"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Delete removes the selection, with what it carries and whatever names it, so that the scene still loads.
func (s *Session) Delete() {
	gone, layers := s.family(), s.givenLayers()
	cameras, renumbered := s.camerasOf(gone)
	dependents := s.dependents(gone, cameras)
	gone = append(gone, dependents...)
	names := s.namesOf(gone...)
	maps.Copy(names, cameras)
	var paths []tomledit.Path
	for _, entry := range gone {
		if paths = append(paths, entry.Path()); entry.Table == "material" {
			s.followMaterial(entry.Name, "")
		}
	}
	for _, n := range s.mentions(names) {
		if n.Key == "view" { // a map is nothing without its view
			paths = append(paths, n.Path().Parent())
		} else if n.Key != "camera" {
			paths = append(paths, n.Path())
		}
	}
	s.Edit(s.Scene, func(t *tomledit.Text) error {
		if err := t.SetStrings(renumbered); err != nil {
			return err
		}
		return removeKeys(t, paths...)
	})
	s.declareLayers(layers)
	s.Select()
	var labels []string
	for _, entry := range dependents {
		labels = append(labels, entry.Label)
	}
	if labels != nil {
		s.Say("Also deleted what had no camera left: %s", strings.Join(labels, ", "))
	}
}

// removeKeys removes values from a scene. A material that loses its last key stays as an empty table, since shapes
// name it.
func removeKeys(t *tomledit.Text, paths ...tomledit.Path) error {
	var kept []tomledit.Path
	for _, at := range paths {
		if len(at) > 2 && at[0] == "material" && t.Find(at...) != nil && !slices.ContainsFunc(paths, func(other tomledit.Path) bool { return slices.Equal(other, at[:2]) }) {
			kept = append(kept, at[:2])
		}
	}
	err := t.Remove(paths...)
	for _, material := range kept {
		if err == nil && t.Find(material...) == nil {
			err = t.Set(material, "{}")
		}
	}
	return err
}

// camerasOf returns the names of the cameras that some tables bring, and what the others' numbers become without those.
func (s *Session) camerasOf(gone []*Entry) (names map[mention]bool, renumbered map[*tomledit.Node]string) {
	things, number := map[*script.Thing]bool{}, 0
	for _, entry := range gone {
		for _, thing := range s.made(entry.Ref) {
			things[thing] = true
		}
	}
	names, renumbered = map[mention]bool{}, map[*tomledit.Node]string{}
	for i, camera := range s.Content().Cameras() {
		name := mention{"camera", camera.Lens.Name}
		if things[camera.Thing] {
			names[name] = true
			continue
		}
		if number != i && name.name == strconv.Itoa(i) && s.Named(name.name) == (Ref{}) {
			for _, n := range s.mentions(map[mention]bool{name: true}) {
				renumbered[n] = strconv.Itoa(number)
			}
		}
		number++
	}
	return names, renumbered
}

// dependents returns the further views and post effects that have no camera once some tables have gone.
func (s *Session) dependents(gone []*Entry, cameras map[mention]bool) (found []*Entry) {
	names, lost := s.namesOf(gone...), map[Ref]int{}
	maps.Copy(names, cameras)
	for _, n := range s.mentions(names) {
		if n.Key != "camera" && n.Key != "" {
			continue
		}
		r := RefOf(n.Path())
		if lost[r]++; lost[r] == max(len(s.Scene.Find(r.Path().To("cameras")...).Children()), 1) && !s.selected[r] && s.Entry(r) != nil {
			found = append(found, s.Entry(r))
		}
	}
	return found
}

// givenLayers returns the layers that exist by the scene's own tables: under "layers" those that objects are in, and
// under "layer" those that effects can listen to.
func (s *Session) givenLayers() map[mention]bool {
	given := map[mention]bool{}
	for _, table := range s.Scene.Find().Children() {
		table.Walk(func(n *tomledit.Node) {
			for i := 0; n.Key == "layers" && table.Key != "view" && i < len(n.Children()); i++ {
				name := n.Children()[i].Text()
				if given[mention{"layer", name}] = true; table.Key != "projector" {
					given[mention{"layers", name}] = true
				}
			}
		})
	}
	return given
}

// declareLayers lists at the top those that are still asked for, but no longer given.
func (s *Session) declareLayers(before map[mention]bool) {
	now, orphans := s.givenLayers(), map[string]bool{}
	ask := func(key string, names ...*tomledit.Node) {
		for _, n := range names {
			if m := (mention{key, n.Text()}); before[m] && !now[m] && m.name != "" && m.name != "default" {
				orphans[m.name] = true
			}
		}
	}
	s.Scene.Find().Walk(func(n *tomledit.Node) {
		ask("layer", n.Find("layer"))
		ask("layers", n.Find("reaches").Children()...)
	})
	for _, projector := range s.Scene.Find("projector").Children() {
		if projector.Find("reaches") == nil {
			ask("layers", projector.Find("layers").Children()...)
		}
	}
	for _, view := range s.Scene.Find("view").Children() {
		ask("layers", view.Find("layers").Children()...)
	}
	for _, name := range slices.Sorted(maps.Keys(orphans)) {
		s.Edit(s.Scene, func(t *tomledit.Text) error { return t.Append(tomledit.Path{"layers"}, tomledit.Quoted(name)) })
	}
}
