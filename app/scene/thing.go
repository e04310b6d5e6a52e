package scene

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/pelletier/go-toml/v2"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// Thing is one object in an instance of a scene: a model, a shape, a light, a camera and so on. Once it has been
// removed, or a reload has dropped it, changing it does nothing.
type Thing struct {
	instance *Instance
	script   *script.Thing
	parent   *Thing
	children []*Thing
	gone     bool
	changes  changes
	own      *version // nil unless it has been rewritten

	// These are as of the last time that it settled.
	unsettled     bool
	moves, hidden bool // by itself or by a parent
	model, lamp   still
	// listed has the instance's lists that it is in.
	listed struct{ mover, active bool }

	id, effectID engine.ID
	now          script.State // in the world's space
	segment      int          // as last played
	jumped       bool
	drawn        uint64 // the World.played in which it last was
	running      bool   // its particles, in the last tick
	copies       []asset.Transform
}

// Name returns its name, which may be empty.
func (t *Thing) Name() string { return t.script.Name }

// Instance returns the instance that it is in.
func (t *Thing) Instance() *Instance { return t.instance }

// Parent returns its parent. That is the instance's root if the file names none, and nil for the root itself.
func (t *Thing) Parent() *Thing { return t.parent }

// Children yields its direct children.
func (t *Thing) Children() iter.Seq[*Thing] { return slices.Values(t.children) }

// Transform returns where it is in the world at its instance's Time.
func (t *Thing) Transform() asset.Transform { return t.script.At(t.instance.Time).Transform }

// Local is like [Thing.Transform], but in its parent's space.
func (t *Thing) Local() asset.Transform { return t.script.Local(t.instance.Time).Transform }

// Light returns its light at its instance's Time, or the zero one.
func (t *Thing) Light() asset.Light { return t.script.Local(t.instance.Time).Light }

// Model returns the model that the file gives it, or nil. It must not be changed.
func (t *Thing) Model() *asset.Model { return t.script.Model }

// Hidden reports whether it or a parent is hidden.
func (t *Thing) Hidden() bool { return t.changes.hidden || t.parent != nil && t.parent.Hidden() }

// Has reports whether its extras have a key.
func (t *Thing) Has(key string) bool { return t.script.Extras[key] != nil }

// Owner returns the thing itself or its nearest ancestor whose extras have key: for example, the door whose handle a
// ray hit. It returns nil if there is none, or if t is nil.
func (t *Thing) Owner(key string) *Thing {
	for t != nil && !t.Has(key) {
		t = t.parent
	}
	return t
}

// Extras fills a struct from its extras table, as encoding/json would, but by `toml` tags. A field that has no key
// keeps its value, and a key that has no field is passed over. It takes some microseconds, so keep the result.
func (t *Thing) Extras(into any) error {
	text, err := toml.Marshal(t.script.Extras)
	if err == nil {
		err = toml.Unmarshal(text, into)
	}
	if err != nil {
		return fmt.Errorf("%s: the extras of %q: %w", t.instance.scene.name, t.Name(), err)
	}
	return nil
}

// Outline is [engine.Tick.Outline] for the thing and its descendants.
func (t *Thing) Outline(tick *engine.Tick, color mgl32.Vec3) {
	if t.gone || t.hidden {
		return
	}
	if t.model.placement != nil {
		tick.Outline(engine.Hit{Placement: t.model.placement}, color)
	} else if t.shownModel() != nil {
		tick.Outline(engine.Hit{Draw: t.drawID()}, color)
	}
	for _, child := range t.children {
		child.Outline(tick, color)
	}
}

// ID returns the ID of its draw, or 0 if the thing has been removed. Use it in a ray's Ignore, which also skips its
// descendants, or as the Parent of your own commands, which must then come after [World.Play]. From then on the thing
// is drawn in each tick.
func (t *Thing) ID(tick *engine.Tick) engine.ID {
	if t.gone {
		return 0
	}
	in, w := t.instance, t.instance.scene.world
	if !t.changes.carries {
		t.changes.carries = true
		t.drawEachTick()
	}
	if w.played == tick.Index+1 && t.drawn != w.played {
		in.settle()
		in.playMovers(tick, in.seconds, !in.played)
	}
	return t.drawID()
}

func (t *Thing) drawID() engine.ID {
	if w := t.instance.scene.world; t.id == 0 {
		w.byDraw[w.id(&t.id)] = t
	}
	return t.id
}

// bind points the handle at a thing of the instance's own clone of the scene, which it may modify.
func (t *Thing) bind(written *script.Thing) {
	*t = Thing{instance: t.instance, script: written, changes: t.changes, id: t.id}
	if t.changes.written = written.Move; t.changes.altersState() {
		written.Move = &t.changes
	}
	if t.id != 0 {
		t.instance.scene.world.byDraw[t.id] = t
	}
}

func (t *Thing) leave() {
	w := t.instance.scene.world
	for _, placed := range []*engine.Placement{t.model.placement, t.lamp.placement} {
		if placed != nil {
			delete(w.byPlacement, placed)
			w.frees = append(w.frees, func() { w.engine.Remove(placed) })
		}
	}
	t.retireOwn(cmp.Or(t.instance.scene.current, &version{}))
	delete(w.byDraw, t.id)
	t.gone, t.model, t.lamp = true, still{}, still{}
}
