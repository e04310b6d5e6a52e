package scene

import (
	"cmp"
	"slices"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
	"github.com/sconce3d/sconce/particles"
)

// replace serves the editor. It swaps other content in at once, and drops what the game has done to things.
// Whatever is at the same address as before stays on the engine, so light and particles carry on. If the engine
// refuses the content, the old stays.
func (s *Scene) replace(content *script.Scene) error {
	w, old, v := s.world, s.current, &version{content: content}
	s.discard(&s.uploading)
	if err := v.upload(w.engine, old); err != nil {
		v.free(w.engine, old)
		return err
	}
	if s.current, s.err = v, nil; old != nil {
		s.retired = append(s.retired, retired{old, v})
	}
	for _, in := range w.instances {
		if in.scene == s {
			in.rebind()
		}
	}
	return nil
}

// rewrite is replace for one thing, which keeps its name and its parent and has no particles.
func (t *Thing) rewrite(written *script.Thing) error {
	s, own := t.instance.scene, &version{content: &script.Scene{Things: []*script.Thing{written}}}
	if err := own.upload(s.world.engine, t.own); err != nil {
		return err
	}
	t.retireOwn(own)
	name, parent := t.script.Name, t.script.Parent
	*t.script, t.own, t.changes = *written, own, changes{written: written.Move}
	t.script.Name, t.script.Parent = name, parent
	t.unsettle()
	return nil
}

func (t *Thing) retireOwn(heir *version) {
	if s := t.instance.scene; t.own != nil {
		s.retired, t.own = append(s.retired, retired{t.own, heir}), nil
	}
}

// version returns the version that owns the thing's model and lamp on the engine.
func (t *Thing) version() *version { return cmp.Or(t.own, t.instance.version) }

// retired is a version, and the one that has replaced it. It stays until that is on the GPU, or the meshes, textures
// and pipelines that both use would be freed and made again.
type retired struct{ old, heir *version }

// freeRetired frees those whose heirs have arrived, or all.
func (s *Scene) freeRetired(all bool) {
	for len(s.retired) > 0 {
		r, e := s.retired[0], s.world.engine
		if !all && slices.ContainsFunc(r.heir.waiting, func(m *engine.Model) bool { return !m.Ready() && m.Err() == nil }) {
			return
		}
		s.world.frees = append(s.world.frees, func() { r.old.free(e, r.heir) })
		s.retired = slices.Delete(s.retired, 0, 1)
	}
}

// rebind is bind, after which each thing carries on from the one that had its name, or else its place in the list.
func (in *Instance) rebind() {
	w, played := in.scene.world, in.played
	type running struct {
		system   particles.GUID
		effectID engine.ID
	}
	playing := map[*Thing]running{}
	if w.spare == nil {
		w.spare = make(map[look][]*engine.Placement, len(in.things))
	}
	for _, t := range in.things {
		if t.running {
			playing[t] = running{in.version.systems[t.script.Particles.System], t.effectID}
		}
		for _, placed := range [...]*still{&t.model, &t.lamp} {
			if placed.placement != nil {
				w.spare[placed.look], *placed = append(w.spare[placed.look], placed.placement), still{}
			}
		}
		t.changes = changes{}
	}
	in.bind(in.things)
	in.played = played
	for t, was := range playing {
		if !t.gone && in.version.systems[t.script.Particles.System] == was.system {
			t.running, t.effectID = true, was.effectID
		}
	}
}

// placement returns a spare one that looks so, or else a new one.
func (w *World) placement(l look) *engine.Placement {
	if spare := w.spare[l]; len(spare) > 0 {
		w.spare[l] = spare[1:]
		return spare[0]
	}
	return w.engine.Place(engine.Still{Model: l.model, Transform: l.at, Variant: l.variant, Layers: l.layers, Tint: l.tint, Values: l.values})
}

func (w *World) removeSpare() {
	for _, spare := range w.spare {
		for _, placement := range spare {
			w.engine.Remove(placement)
			delete(w.byPlacement, placement)
		}
	}
	w.spare = nil
}
