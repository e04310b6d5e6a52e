package scene

import (
	"iter"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Instance is one placed copy of a scene. It is empty until the scene is ready.
type Instance struct {
	// Time is the moment that the next [World.Play] shows, in seconds. That then adds the tick's Delta, unless
	// the instance is Paused. Set it to go to any moment.
	Time   float64
	Paused bool

	scene   *Scene
	root    *Thing
	named   map[string]*Thing // with those that a reload has taken away, in case they come back
	removed bool

	// These are made anew by each reload.
	version   *version
	content   *script.Scene // a clone, which the root carries
	things    []*Thing
	monitors  map[*asset.Model]*engine.Model // its own copies of the models that show its views
	cameras   []*camera
	screen    []view
	offScreen []view

	viewIDs map[viewName]engine.ID

	unsettled []*Thing
	// movers have their parents before them, and active things are in the file's order.
	movers, active []*Thing
	unlisted       bool
	moments        []moment // of the movers

	// As of the last tick.
	played  bool
	seconds float64
	delta   float32
}

// Place puts the scene in the world, with its clock at 0. The scale must be the same on every axis.
func (s *Scene) Place(at asset.Transform) *Instance {
	in := &Instance{scene: s, named: map[string]*Thing{}, viewIDs: map[viewName]engine.ID{}}
	in.root = &Thing{instance: in}
	in.root.bind(&script.Thing{Transform: at.WithDefaults()})
	if s.world.instances = append(s.world.instances, in); s.current != nil {
		in.bind(nil)
	}
	return in
}

// Root returns the parent of all the instance's things. Move or hide it to move or hide the whole instance.
func (in *Instance) Root() *Thing { return in.root }

// Find returns the thing with a name, or nil. Things from an included file have names such as "gate/hinge".
func (in *Instance) Find(name string) *Thing {
	if thing := in.named[name]; thing != nil && !thing.gone {
		return thing
	}
	return nil
}

// Things yields all the instance's things, grouped by kind, and in the file's order within each kind.
func (in *Instance) Things() iter.Seq[*Thing] { return slices.Values(in.things) }

// With yields the things that have a key in their extras.
func (in *Instance) With(key string) iter.Seq[*Thing] {
	return func(yield func(*Thing) bool) {
		for _, thing := range in.things {
			if thing.Has(key) && !yield(thing) {
				return
			}
		}
	}
}

// Remove takes the instance out of the world. The scene stays loaded.
func (in *Instance) Remove() {
	if in.removed {
		return
	}
	w := in.scene.world
	in.unbind()
	in.removed, w.instances = true, slices.DeleteFunc(w.instances, func(other *Instance) bool { return other == in })
	in.root.leave()
}

// bind gives the instance the things of the scene's current version. A thing with no name keeps the handle of the
// unnamed one at its index in earlier.
func (in *Instance) bind(earlier []*Thing) {
	in.unbind()
	w, v := in.scene.world, in.scene.current
	in.version, in.content, in.played = v, v.content.Clone(in.root.script), false
	if !v.targetsTaken {
		v.targetsTaken = true
	} else {
		in.content.Retarget()
	}
	handles := make(map[*script.Thing]*Thing, 1+len(in.content.Things))
	handles[in.root.script] = in.root
	for i, written := range in.content.Things {
		thing := in.named[written.Name]
		if written.Name == "" && i < len(earlier) && earlier[i].Name() == "" {
			thing = earlier[i]
		}
		if thing == nil || !thing.gone { // two things of a demo may have one name
			if thing = (&Thing{instance: in}); written.Name != "" {
				in.named[written.Name] = thing
			}
		}
		thing.bind(written)
		if model := written.Model; model != nil && v.models[model] == nil && in.monitors[model] == nil {
			in.monitors[model] = w.engine.Add(model)
		}
		handles[written], in.things = thing, append(in.things, thing)
	}
	for _, thing := range in.things {
		thing.parent = handles[thing.script.Parent]
		thing.parent.children = append(thing.parent.children, thing)
	}
	in.bindViews(handles)
	in.root.unsettle()
	in.unlisted = true
	w.environment.noteProbes(in)
}

func (in *Instance) unbind() {
	w := in.scene.world
	w.environment.noteProbes(in)
	for _, thing := range in.things {
		thing.leave()
	}
	for _, model := range in.monitors {
		w.frees = append(w.frees, func() { w.engine.Unload(model) })
	}
	in.root.children, in.monitors = nil, map[*asset.Model]*engine.Model{}
	in.version, in.content, in.things, in.cameras, in.screen, in.offScreen, in.movers, in.active = nil, nil, nil, nil, nil, nil, nil, nil
}
