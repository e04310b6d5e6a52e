package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/deform"
	"github.com/sconce3d/sconce/instancing"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Nothing outside this file adds, changes or removes an instance.

// piece is a part in one object: an instance at each of its node's places.
type piece struct {
	*part
	// drawn is the part's mesh, or with a shape the piece's own, whose bounds follow the pose.
	drawn   *mesh
	shape   *deform.Shape
	handles []instancing.Handle
	box     asset.Box // around them in the world
	mover   bool      // a caster that has moved or deformed
	slot    int       // among the movers
	moved   bool
	tag     int // the follower's

	layers     uint32
	shapedSlot int
	cast       cast
}

// boxAt allows for displacement.
func (p *piece) boxAt(place mgl32.Mat4) asset.Box {
	return grown(p.drawn.bounds.Transformed(place), p.shaping.Margin)
}

func (w *World) addInstances(p *piece, node *asset.Node, worldFromMesh mgl32.Mat4) error {
	worldFromMesh = w.reshape(p, worldFromMesh, p.shape != nil)
	layers := p.layers
	if p.casts {
		layers |= CasterLayers(shadowatlas.Stills)
	}
	w.casters.recast(p, cast{uint32(p.variant), p.materialNumber(), shadowatlas.Stills})
	p.box = asset.EmptyBox()
	for place := range node.Places(worldFromMesh) {
		handle, err := w.instances.Add(instancing.Instance{
			Mesh: p.drawn.id, Pipeline: uint32(p.variant), Material: p.materialNumber(), Transform: place, Layers: layers,
		})
		if err != nil {
			return err
		}
		p.handles, p.box = append(p.handles, handle), include(p.box, p.boxAt(place))
		w.watch(handle, p)
	}
	w.casters.note(p)
	w.tell(p)
	return nil
}

func (w *World) changeInstances(p *piece, node *asset.Node, worldFromMesh mgl32.Mat4, deformed bool) {
	w.casters.note(p)
	if p.casts && !p.mover {
		p.mover, p.slot = true, w.casters.movers.Add(shadowatlas.Box{})
		w.casters.recast(p, cast{p.cast.pipeline, p.cast.material, shadowatlas.Movers})
		for _, handle := range p.handles {
			must(w.instances.SetLayers(handle, p.layers|CasterLayers(shadowatlas.Movers)))
		}
	}
	handles := p.handles
	p.box = asset.EmptyBox()
	for place := range node.Places(w.reshape(p, worldFromMesh, deformed)) {
		must(w.instances.Move(handles[0], place))
		handles, p.box = handles[1:], include(p.box, p.boxAt(place))
	}
	w.casters.note(p)
	p.moved = true
	w.tell(p)
}

func (w *World) removeInstances(p *piece) {
	if p.tag != 0 {
		w.follower.Removed(p.tag)
	}
	for _, handle := range p.handles {
		must(w.instances.Remove(handle))
		w.unwatch(handle)
	}
	w.casters.recast(p, cast{})
	if w.casters.note(p); p.mover {
		vacate(&w.casters.movers, p.slot)
	}
}

// reshape has a deformed piece written again, and returns the piece's transform.
// A pose that is not finite hides the piece.
func (w *World) reshape(p *piece, worldFromMesh mgl32.Mat4, deformed bool) mgl32.Mat4 {
	if deformed {
		if p.drawn.bounds = p.shape.Bounds(); p.drawn.bounds.Finite() {
			must(w.instances.SetBounds(p.drawn.id, p.drawn.bounds.Min, p.drawn.bounds.Max))
			w.deformer.Queue(p.shape)
		}
	}
	if p.shape != nil && !p.drawn.bounds.Finite() {
		return mgl32.Mat4{}
	}
	return worldFromMesh
}
