package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Nothing outside this file, batch.go, copies.go and stream.go adds, changes or removes an instance.

// piece is a part in one object: an instance at each of its node's places.
type piece struct {
	*part
	object *Object // nil in a swarm
	// drawn is the part's mesh, or with a shape the piece's own, whose bounds follow the pose.
	drawn   *mesh
	shape   *deform.Shape
	handles []instancing.InstanceID
	box     asset.Box // around them in the world
	mover   bool      // a caster that has moved or deformed
	slot    int       // among the movers
	moved   bool
	tinted  bool
	tag     int // the follower's

	shown    bool
	restless bool // an animation has revealed it, or changed its material
	reshaped bool // a decal has changed much of it

	layers     uint32
	shapedSlot int
	cast       cast
	crowd      bool // its object has copies that may move, and change in number
	lod        *lod
	lodID      instancing.LODID
}

// bounds holds what one of its instances draws at any level.
func (p *piece) bounds() asset.Box {
	box := p.drawn.bounds
	for _, rider := range p.riders {
		box = box.Union(rider.mesh.bounds)
	}
	return box
}

func (p *piece) appendSlots(slots []uint32) []uint32 {
	for _, handle := range p.handles {
		slots = append(slots, handle.Slot())
	}
	return slots
}

func (w *World) addInstances(o *Object, p *piece) error {
	w.casters.recast(p, cast{uint32(p.variant), p.materialNumber(), shadowatlas.Stills})
	if p.box = aabb.Empty(); p.rides {
		return nil
	}
	if err := w.place(o, p, p.shape != nil, nil); err != nil {
		return err
	}
	w.noteData(p)
	w.casters.note(p)
	w.tell(p)
	return nil
}

// unsettle makes a piece a moving caster, so that its changes leave the shadows of still things alone.
func (w *World) unsettle(p *piece) {
	if p.cast.kind == shadowatlas.Stills {
		w.casters.recast(p, cast{p.cast.pipeline, p.cast.material, shadowatlas.Movers})
	}
	if p.rides || !p.casts || p.mover {
		return
	}
	w.casters.note(p)
	p.mover, p.slot, w.casters.measured = true, w.casters.movers.Add(p.box), false
	w.relink(p)
}

// relink gives a piece's instances their layers and their data again.
func (w *World) relink(p *piece) {
	for i, handle := range p.handles {
		must(w.instances.SetLayers(handle, p.layersAt(i)))
		must(w.instances.SetData(handle, [2]uint32{p.dataAt(i).id.Slot()}))
	}
}

// changeInstances takes fresh as [World.moveCopies] does.
func (w *World) changeInstances(o *Object, p *piece, deformed bool, fresh *newCopies) {
	if !p.shown {
		return
	}
	if p.mover {
		w.casters.note(p)
	}
	if w.unsettle(p); p.rides {
		return
	}
	must(w.place(o, p, deformed, fresh)) // only copies grow in number, and there is room for them
	w.casters.note(p)
	if !p.moved {
		p.moved = true
		w.moving.add(p, 1)
	}
	w.tell(p)
}

// place gives a piece an instance at each of its places, and the box around them.
func (w *World) place(o *Object, p *piece, deformed bool, fresh *newCopies) error {
	if deformed {
		p.drawn.bounds = p.shape.Bounds()
		w.queueShape(p)
	}
	var places []mgl32.Mat4
	if o.copied {
		var at mgl32.Mat4
		if o.placePiece(&at, p); o.stream != nil {
			p.box = o.stream.move(p, &at)
			return nil
		}
		w.trim(p, len(o.copies)*o.model.placesOf(p.node))
		places, p.box = w.moveCopies(o, p, at, fresh)
	} else {
		w.places = reuse.Resized(w.places, o.model.placesOf(p.node))
		places = w.places
		o.placeInstances(places, p)
		must(w.instances.MoveAll(p.handles, places[:len(p.handles)]))
	}
	for i := len(p.handles); i < len(places); i++ {
		if err := w.addInstance(p, &places[i]); err != nil {
			return err
		}
	}
	if !p.crowd && cap(w.places) > mostKeptPlaces {
		w.places = nil // a forest is placed only once
	}
	return nil
}

const mostKeptPlaces = 1 << 17

func (w *World) addInstance(p *piece, place *mgl32.Mat4) error {
	index := len(p.handles)
	handle, err := w.instances.Add(instancing.Instance{
		Mesh: p.drawn.id, Pipeline: uint32(p.variant), Material: p.materialNumber(), LOD: p.lodID,
		Transform: *place, Layers: p.layersAt(index), Data: [2]uint32{p.dataAt(index).id.Slot()},
	})
	if err == nil {
		p.handles = append(p.handles, handle)
		w.watch(handle, p)
	}
	return err
}

// trim removes a piece's instances past a count.
func (w *World) trim(p *piece, count int) {
	count = min(count, len(p.handles))
	for _, handle := range p.handles[count:] {
		must(w.instances.Remove(handle))
		w.unwatch(handle)
	}
	p.handles = p.handles[:count]
}

func (w *World) removeInstances(p *piece) {
	if p.tag != 0 {
		w.follower.Removed(p.tag)
	}
	if w.trim(p, 0); p.moved {
		w.moving.add(p, -1)
	}
	if p.tinted {
		w.tinted.add(p, -1)
	}
	if w.casters.recast(p, cast{}); p.rides {
		return
	}
	if w.casters.note(p); p.mover {
		vacate(&w.casters.movers, p.slot)
	}
}

// queueShape has a deformed piece written again, once it has its new bounds.
func (w *World) queueShape(p *piece) {
	if p.drawn.bounds.Finite() {
		must(w.instances.SetBounds(p.drawn.id, p.drawn.bounds))
		must(w.instances.WillWriteVertices(p.drawn.id))
		w.deformer.Queue(p.shape)
	}
}

// relayer gives a mark's layers to those of its instances that are left.
func (w *World) relayer(m marked) {
	p := m.piece
	for i := m.first; i < min(m.end, len(p.handles)); i++ {
		must(w.instances.SetLayers(p.handles[i], p.layersAt(i)|m.layers))
	}
}
