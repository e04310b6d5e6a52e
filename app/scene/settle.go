package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/internal/format/script"
)

// still is a model that has been placed for a thing.
type still struct {
	look
	placement *engine.Placement
}

// look is all that decides a placement. With no model there is none.
type look struct {
	model        *engine.Model
	at           asset.Transform
	variant      string
	tint, values mgl32.Vec4
	layers       engine.Layers
}

// unsettle has the thing and its children looked at again in the next Play.
func (t *Thing) unsettle() {
	if !t.unsettled && !t.gone {
		t.unsettled, t.instance.unsettled = true, append(t.instance.unsettled, t)
	}
}

// settle decides, for the things that have changed, which are placed once and which need commands in each tick.
func (in *Instance) settle() {
	if len(in.unsettled) == 0 {
		return
	}
	slices.SortStableFunc(in.unsettled, parentsFirst)
	for _, thing := range in.unsettled {
		if thing.unsettled && !thing.gone {
			thing.settle()
		}
	}
	clear(in.unsettled)
	if in.unsettled = in.unsettled[:0]; !in.unlisted {
		return
	}
	in.movers, in.active, in.unlisted = in.movers[:0], in.active[:0], false
	for _, thing := range slices.Concat([]*Thing{in.root}, in.things) {
		if thing.listed.mover {
			in.movers = append(in.movers, thing)
		}
		if thing.listed.active {
			in.active = append(in.active, thing)
		}
	}
	slices.SortStableFunc(in.movers, parentsFirst)
}

func parentsFirst(a, b *Thing) int { return cmp.Compare(a.depth(), b.depth()) }

func (t *Thing) depth() (parents int) {
	for ; t.parent != nil; t = t.parent {
		parents++
	}
	return parents
}

func (t *Thing) settle() {
	in, s, c := t.instance, t.script, &t.changes
	t.unsettled, t.moves, t.hidden, t.now = false, c.moving || c.written != nil, c.hidden, s.At(in.Time)
	if t.parent != nil {
		t.moves, t.hidden = t.moves || t.parent.moves, t.hidden || t.parent.hidden
	}
	var model, lamp look
	if !t.hidden && !t.drawsModel() {
		model = look{t.shownModel(), t.now.Transform, t.variant(), s.Tint, s.Values, engine.Layers(s.Layers)}
	}
	if !t.hidden && s.Light != nil && !t.shinesEachTick() {
		lamp = look{model: t.version().lamps[s.Light], at: script.Unscaled(t.now.Transform), layers: engine.Layers(s.Layers)}
	}
	t.place(&t.model, model)
	t.place(&t.lamp, lamp)

	was := t.listed
	t.listed.active = t.shinesEachTick() || s.Projector != nil || s.FogVolume != nil || s.Particles.System != nil || s.Collider != nil
	t.listed.mover = t.listed.active || t.drawsModel()
	in.unlisted = in.unlisted || t.listed != was
	for _, child := range t.children {
		child.settle()
	}
}

func (t *Thing) place(current *still, wanted look) {
	if wanted.model == nil {
		wanted = look{}
	}
	if current.look == wanted {
		return
	}
	w := t.instance.scene.world
	if current.placement != nil {
		w.engine.Remove(current.placement)
		delete(w.byPlacement, current.placement)
	}
	if *current = (still{look: wanted}); wanted.model != nil {
		current.placement = w.placement(wanted)
		w.byPlacement[current.placement] = t
	}
}

// drawsModel reports whether its model, if it has one, is a draw and not a placement.
func (t *Thing) drawsModel() bool {
	return t.moves || t.changes.pose.set || t.changes.tint.set || t.changes.values.set || t.script.Flock != nil || t.script.Animation.Poses() && !t.changes.model.set
}

func (t *Thing) shinesEachTick() bool { return t.changes.light.set || t.moves && t.script.Light != nil }

func (t *Thing) shownModel() *engine.Model {
	if in := t.instance; t.script.Model != nil && !t.changes.model.set {
		return cmp.Or(t.version().models[t.script.Model], in.monitors[t.script.Model])
	}
	return t.changes.model.value
}

func (t *Thing) variant() string {
	if t.changes.model.set {
		return t.changes.variant.value
	}
	return t.changes.variant.or(t.script.Variant)
}
