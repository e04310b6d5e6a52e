package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/lights"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/instancing"
)

// Batch updates objects in two steps, of which the first may run on many cores: each with a batch of its own.
type Batch struct {
	stale stale

	// These are of the pieces that have moved before.
	moves   instancing.Moves
	pieces  []stirred   // that the deformer or the follower has yet to hear of
	changed []asset.Box // where the casters among them were, and are
	places  []mgl32.Mat4

	others    []stirred
	lights    []movedLight
	unlocated []*Object
}

type stirred struct {
	piece          *piece
	deformed, told bool
}

type movedLight struct {
	id    lights.ID
	light *asset.Light
	place mgl32.Mat4
}

// Move is the part of [World.Update] that concerns only the object and the batch. For an object that needs
// more than that, or a faulty pose, it does nothing and returns false. The world must not change until all such calls
// have returned, and the object not until [World.Commit].
func (w *World) Move(b *Batch, o *Object, worldFromModel *mgl32.Mat4, pose *asset.Pose) bool {
	if o.copied || o.model.tracked {
		return false
	}
	s := &b.stale
	if s.reset(); !o.pose.Equal(pose) {
		if o.checkPose(*pose) != nil {
			return false
		}
		o.pose.Set(*pose)
		o.follow(s)
	}
	o.moveTo(worldFromModel, s)
	for _, i := range s.lights {
		node := o.model.lit[i]
		b.lights = reuse.Resized(b.lights, len(b.lights)+1)
		l := &b.lights[len(b.lights)-1]
		l.id, l.light = o.lights[i], o.light(node)
		o.placeNode(&l.place, node)
	}
	for _, i := range s.deformed {
		w.stir(b, o, &o.pieces[i], true)
	}
	for _, i := range s.moved {
		if !s.deforms(i) {
			w.stir(b, o, &o.pieces[i], false)
		}
	}
	if !o.located {
		b.unlocated = append(b.unlocated, o)
	}
	return true
}

// stir is [World.changeInstances], but for what concerns the world.
func (w *World) stir(b *Batch, o *Object, p *piece, deformed bool) {
	if !p.moved {
		b.others = append(b.others, stirred{piece: p, deformed: deformed})
		return
	}
	was := p.box
	if b.places = reuse.Resized(b.places, len(p.handles)); deformed {
		p.drawn.bounds = p.shape.Bounds()
	}
	o.placeInstances(b.places, p)
	for i, handle := range p.handles {
		w.instances.BeginMove(&b.moves, handle, &b.places[i])
	}
	if told := p.tag != 0 && len(b.places) == 1 && w.follower.Moved(p.tag, &b.places[0]); deformed || !told && w.follower != nil {
		b.pieces = append(b.pieces, stirred{p, deformed, told})
	}
	if p.mover {
		w.casters.movers.Items[p.slot] = p.box
		b.noteChange(&was, w.casters.grain)
		b.noteChange(&p.box, w.casters.grain)
	}
}

// placeInstances finds the places of a piece whose object has no copies, and its box.
func (o *Object) placeInstances(places []mgl32.Mat4, p *piece) {
	if copies := o.model.source.Nodes[p.node].Copies; copies == nil {
		o.placePiece(&places[0], p)
	} else {
		var at mgl32.Mat4
		o.placePiece(&at, p)
		for i := range places {
			local := copies[i].Matrix()
			precise.Multiply(&places[i], &at, &local)
		}
	}
	bounds := &p.drawn.bounds
	if len(p.riders) > 0 {
		all := p.bounds()
		bounds = &all
	}
	if len(places) > 0 {
		bounds.TransformTo(&p.box, &places[0])
	}
	if len(places) == 0 || !counts(&p.box) {
		p.box = aabb.Empty()
	}
	for i := 1; i < len(places); i++ {
		var box asset.Box
		bounds.TransformTo(&box, &places[i])
		include(&p.box, &box)
	}
	if p.shaping.Margin != 0 {
		p.box = grown(p.box, p.shaping.Margin)
	}
}

// From this many boxes in a batch on, the shadow planner would join neighbours in any case.
const manyBoxes = 32

// noteChange joins a box to the last, in a crowd, if no side of the two is longer than a grain.
func (b *Batch) noteChange(box *asset.Box, grain float32) {
	if len(b.changed) >= manyBoxes {
		last, near := &b.changed[len(b.changed)-1], true
		for i := 0; i < 3 && near; i++ {
			near = box.Max[i]-last.Min[i] <= grain && last.Max[i]-box.Min[i] <= grain
		}
		if near {
			include(last, box)
			return
		}
	}
	b.changed = append(b.changed, *box)
}

// Commit finishes a batch's updates, and empties it.
func (w *World) Commit(b *Batch) {
	for i := range b.lights {
		l := &b.lights[i]
		w.lights.Move(l.id, l.light, &l.place)
	}
	must(w.instances.FinishMoves(&b.moves))
	w.casters.noteMovers(b.changed)
	for _, s := range b.pieces {
		if s.deformed {
			w.queueShape(s.piece)
		}
		if !s.told {
			w.tell(s.piece)
		}
	}
	for _, s := range b.others {
		w.changeInstances(s.piece.object, s.piece, s.deformed, nil)
	}
	for _, o := range b.unlocated {
		w.casters.locate(o)
	}
	b.changed = b.changed[:0]
	b.pieces, b.others, b.lights, b.unlocated = reuse.Emptied(b.pieces), reuse.Emptied(b.others), reuse.Emptied(b.lights), reuse.Emptied(b.unlocated)
}
