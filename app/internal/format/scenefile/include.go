package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/printable"
	"github.com/sconce3d/sconce/particles"
	"github.com/sconce3d/sconce/sh"
)

// included is a file that is read once, however often it is placed.
type included struct {
	*reader
	placed bool
}

// include is one place of it.
type include struct {
	file    value
	source  *script.Scene
	clone   *script.Scene
	carrier *script.Thing
}

// openIncludes reads the included files, whose named materials this one may use, or define anew.
func (r *reader) openIncludes(list value) {
	for _, item := range list.list("a list of tables; begin each with [[include]]") {
		if from := r.includedFile(item.table().peek("file")); from != nil {
			maps.Copy(r.materials, from.materials)
		}
		r.count()
	}
}

func (r *reader) includedFile(file value) *included {
	// A file that is still being read is not among those included, so it comes here again.
	return load(r.files, file, r.included, func(name string) (*included, error) { return r.readIncluded(file, name) })
}

// readInclude places another file's things, as the children of a group.
func (r *reader) readInclude(t *table) {
	carrier, file := &script.Thing{}, t.need("file").file(".toml")
	if r.place(t, carrier); uneven(carrier) {
		t.peek("scale").fail("an include's scale must be one number")
	}
	from := r.includedFile(file)
	if from == nil || t.doc.fault != nil {
		return
	}
	if r.copied += 1 + len(from.scene.Things); r.copied > limits.IncludedThings {
		file.fail("includes add more than the limit of %d things", limits.IncludedThings)
		return
	}
	clone := from.scene.Clone(carrier)
	if from.placed {
		clone.Retarget()
		maps.Copy(r.effectMotions, clone.EffectMotions)
	}
	from.placed, r.includes = true, append(r.includes, include{file, &from.scene, clone, carrier})
	r.projectors, r.colliders, r.fogVolumes = r.projectors+from.projectors, r.colliders+from.colliders, r.fogVolumes+from.fogVolumes
	r.scene.ScreenView = cmp.Or(r.scene.ScreenView, from.scene.ScreenView) // which [look] then changes
	for _, thing := range clone.Things {
		r.adopt(thing, carrier.Name, file)
	}
}

func (r *reader) readIncluded(file value, name string) (*included, error) {
	if first := slices.Index(r.reading, name); first >= 0 {
		var ring []string
		for _, name := range slices.Concat(r.reading[first:], []string{name}) {
			ring = append(ring, printable.Name(path.Base(name)))
		}
		return nil, errors.New("the file includes itself: " + strings.Join(ring, " includes "))
	}
	if len(r.reading) > limits.Parents {
		return nil, fmt.Errorf("includes are nested deeper than the limit of %d", limits.Parents)
	}
	root, err := r.open(name)
	if err != nil {
		return nil, err
	}
	root.doc.firstFault, root.doc.from = file.doc.firstFault, fmt.Sprintf("%s: %.200s: ", file.where(), printable.Name(file.text()))
	root.doc.includedAt = cmp.Or(file.doc.includedAt, file.Place.Offset)
	defer func(dir string, reading []string) { r.files.dir, r.reading = dir, reading }(r.files.dir, r.reading)
	r.files.dir, r.reading = path.Dir(name), append(r.reading, name)
	inner := newReader(r.library)
	inner.read(root)
	return &included{reader: inner}, nil
}

// adopt adds an included thing, whose name begins with that of its include.
func (r *reader) adopt(thing *script.Thing, prefix string, file value) {
	if r.scene.Things = append(r.scene.Things, thing); thing.Name == "" {
		return
	}
	if prefix != "" {
		thing.Name = prefix + "/" + thing.Name
	}
	if r.things[thing.Name] != nil {
		file.fail("another thing is named %.60q; give the include a name of its own, which then begins its things' names", thing.Name)
	}
	if r.things[thing.Name] = thing; thing.Camera != nil {
		thing.Camera = new(*thing.Camera)
		thing.Camera.Name = thing.Name
	}
}

// joinIncludes takes from the included files what is not a thing. It comes last, when cameras have their
// names and includes their places.
func (r *reader) joinIncludes() {
	if r.includes == nil {
		return
	}
	names := map[script.Camera]string{} // by thing and node
	for _, c := range r.scene.Cameras() {
		names[script.Camera{Thing: c.Thing, Node: c.Node}] = c.Lens.Name
	}
	s, seen := &r.scene, map[*script.Scene]bool{}
	for _, in := range r.includes {
		renamed := map[string]string{}
		twins := in.clone.Cameras()
		for i, c := range in.source.Cameras() {
			renamed[c.Lens.Name] = names[script.Camera{Thing: twins[i].Thing, Node: twins[i].Node}]
		}
		for _, view := range in.clone.Views {
			if view.From.Lens.Name = renamed[view.From.Lens.Name]; view.Target != nil {
				s.Views = append(s.Views, view)
			}
		}
		for _, effect := range in.source.PostEffects {
			effect.Cameras = slices.Clone(effect.Cameras)
			for i, name := range effect.Cameras {
				effect.Cameras[i] = renamed[name]
			}
			if effect.Cameras != nil || !seen[in.source] {
				s.PostEffects = append(s.PostEffects, effect)
			}
		}
		if s.Fog == (script.Fog{}) {
			s.Fog = in.source.Fog
		}
		s.Sky, s.Seconds, seen[in.source] = cmp.Or(s.Sky, in.source.Sky), max(s.Seconds, in.source.Seconds), true
		in.source.AddProbes(&s.Probes, in.carrier)
		if r.checkTotals(in.file); in.file.doc.fault != nil {
			return
		}
	}
}

// checkTotals applies the limits that a file can only pass together with those it includes.
func (r *reader) checkTotals(file value) {
	if script.TooManyProbes(r.scene.Probes) {
		file.fail("with its includes, the scene has more than the limit of %d grids, of %d probes in them, or of %d reflection probes", sh.MaxGrids, sh.MaxProbes, sh.MaxReflections)
	}
	for _, total := range []struct {
		what        string
		count, most int
	}{
		{"projectors", r.projectors, decalfx.MaxProjectors}, {"colliders", r.colliders, particles.MaxColliders},
		{"fog volumes", r.fogVolumes, limits.FogVolumes}, {"views", len(r.scene.Views), limits.SceneViews},
		{"post effects", len(r.scene.PostEffects), limits.PostEffects},
	} {
		if total.count > total.most {
			file.fail("with its includes, the scene has more than the limit of %d %s", total.most, total.what)
		}
	}
}
