package engine

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/app/internal/query"
	"github.com/sconce3d/sconce/app/internal/render/command"
)

// surfaces is the game's own copy of the world, for queries. It is made by the first, and only queries bring it up to date.
type surfaces struct {
	scene  query.Scene
	meshes query.Meshes
	owners shared.Slots[owner] // by a thing's Tag

	loading []loading

	draws []*drawnThing
	byKey map[command.ID]*drawnThing
	tick  uint64        // that of the last query, plus 1
	drawn []*drawnThing // in that tick, so far
}

type drawnThing struct {
	query.Thing
	key  command.ID
	at   mgl32.Mat4
	seen bool // in the last tick
}

type owner struct {
	placement *Placement
	model     *Model
	key       command.ID
}

// loading is the placements that wait for one model.
type loading struct {
	model      *Model
	placements []*Placement
}

// source is a model's data while queries may meet it.
type source struct {
	model *asset.Model
	// Only the game's goroutine touches these.
	shape  *query.Model
	shaped bool
}

func (s *surfaces) shapeOf(from *source) *query.Model {
	if from == nil {
		return nil
	}
	if !from.shaped || from.shape.Stale(&s.meshes) {
		from.shape, from.shaped = query.NewModel(from.model, &s.meshes), true
	}
	return from.shape
}

func (t *Tick) surfaces() *surfaces {
	if t.queried == nil {
		t.queried = &surfaces{byKey: map[command.ID]*drawnThing{}}
	}
	s := t.queried
	if t.engine.updates.unqueried.Load() {
		s.followUpdates(t.engine.updates.forQueries())
	}
	s.followStills(t.engine.placements.changes())
	if s.tick != t.Index+1 {
		s.beginTick(t.last, t.Index)
	}
	s.followDraws(t.frame.draws)
	return s
}

func (s *surfaces) followUpdates(u command.Updates) {
	s.scene.Images.Sweep()
	if s.scene.Images.Merge(&u.Images); !s.meshes.Update(&u.Meshes) {
		return
	}
	s.tick = 0 // so that all draws are taken in again
	for _, o := range s.owners.Items {
		if placed := o.placement; placed != nil && placed.thing.Stale(&s.meshes) {
			s.remove(placed.thing)
			placed.thing = nil
			s.followStill(placed)
		}
	}
}

func (s *surfaces) followStills(changed []*Placement) {
	s.owners.Items = slices.Grow(s.owners.Items, len(changed))
	waiting := map[*Model]int{} // an index into loading
	for _, placed := range changed {
		if s.followStill(placed) {
			continue
		}
		model := placed.still.Model
		if _, known := waiting[model]; !known {
			waiting[model], s.loading = len(s.loading), append(s.loading, loading{model: model})
		}
		list := &s.loading[waiting[model]].placements
		*list = append(*list, placed)
	}
	s.loading = slices.DeleteFunc(s.loading, func(l loading) bool {
		if l.model.outcome.Load() == nil {
			return false
		}
		for _, placed := range l.placements {
			s.followStill(placed)
		}
		return true
	})
}

// followStill returns false if the placement's model is not there.
func (s *surfaces) followStill(placed *Placement) bool {
	still := &placed.still
	if placed.removed.Load() {
		if placed.thing != nil {
			s.remove(placed.thing)
			placed.thing = nil
		}
		return true
	}
	from := placed.source.Load()
	if from == nil {
		from = still.Model.source.Load()
	}
	if from != nil && placed.thing == nil {
		placed.thing = &query.Thing{Tag: s.owners.Add(owner{placement: placed, model: still.Model})}
		s.scene.Place(placed.thing, &query.State{
			Model: s.shapeOf(from), WorldFromModel: still.Transform.Matrix(), Copies: still.Copies, Pose: still.Pose,
			Variant: still.Variant, Layers: Layers(orFirst(still.Layers)),
		})
	}
	return from != nil
}

func (s *surfaces) remove(thing *query.Thing) {
	s.scene.Remove(thing)
	s.owners.Remove(thing.Tag)
}

// beginTick leaves just the last tick's draws, as that made them.
func (s *surfaces) beginTick(last *frame, index uint64) {
	for _, d := range s.drawn {
		d.seen = false
	}
	if s.drawn = reuse.Emptied(s.drawn); last != nil {
		s.followDraws(last.draws)
	}
	s.tick, s.drawn = index+1, reuse.Emptied(s.drawn)
	s.draws = slices.DeleteFunc(s.draws, func(d *drawnThing) bool {
		seen := d.seen
		if d.seen = false; !seen {
			s.remove(&d.Thing)
			delete(s.byKey, d.key)
		}
		return !seen
	})
}

// followDraws takes in those of a tick's draws that it has not yet.
func (s *surfaces) followDraws(draws []placed[drawn]) {
	for i := len(s.drawn); i < len(draws); i++ {
		now := &draws[i]
		d := s.byKey[now.key]
		if d == nil {
			d = &drawnThing{Thing: query.Thing{Tag: s.owners.Add(owner{})}, key: now.key}
			s.byKey[now.key], s.draws = d, append(s.draws, d)
		}
		d.ID, d.Parent, d.at, d.seen = uint64(now.what.id), nil, now.transform.Matrix(), true
		if now.parent >= 0 {
			parent := s.drawn[now.parent]
			d.Parent, d.at = &parent.Thing, parent.at.Mul4(d.at)
		}
		state := query.State{WorldFromModel: d.at, Copies: now.what.copies, Pose: now.what.pose, Variant: now.what.variant, Layers: Layers(now.what.layers)}
		if now.what.model != nil {
			state.Model = s.shapeOf(now.what.model.source.Load())
		}
		s.scene.Move(&d.Thing, &state)
		s.owners.Items[d.Tag], s.drawn = owner{model: now.what.model, key: now.key}, append(s.drawn, d)
	}
}
