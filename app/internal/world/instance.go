package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/deform"
	"github.com/sconce3d/sconce/instancing"
)

// Nothing outside this file adds, changes or removes an instance.

// piece is a part in one object: an instance at each of its node's places.
type piece struct {
	*part
	// drawn is the part's mesh, or with a shape the piece's own, whose bounds follow the pose.
	drawn   *mesh
	shape   *deform.Shape
	handles []instancing.Handle
	mover   bool
}

// Presence is what an instance takes up in the world. Its zero value is an instance that is not there.
type Presence struct {
	// Box is not finite if the instance's transform is not.
	Box    asset.Box
	Layers uint32
	// Mover says that the instance has moved or deformed since it was added.
	Mover bool
}

func (w *World) addInstances(p *piece, node *asset.Node, worldFromMesh mgl32.Mat4, layers uint32) error {
	worldFromMesh, p.drawn.bounds = w.reshape(p, worldFromMesh, p.shape != nil)
	for place := range node.Places(worldFromMesh) {
		handle, err := w.instances.Add(instancing.Instance{
			Mesh: p.drawn.id, Pipeline: uint32(p.variant), Material: uint32(p.material), Transform: place, Layers: layers,
		})
		if err != nil {
			return err
		}
		p.handles = append(p.handles, handle)
		w.watch(handle, p)
		if w.Changed != nil {
			w.Changed(Presence{}, Presence{p.drawn.bounds.Transformed(place), layers, false})
		}
	}
	return nil
}

func (w *World) changeInstances(p *piece, node *asset.Node, worldFromMesh mgl32.Mat4, deformed bool) {
	worldFromMesh, bounds := w.reshape(p, worldFromMesh, deformed)
	handles := p.handles
	for place := range node.Places(worldFromMesh) {
		if w.Changed != nil {
			before := w.presence(p, handles[0])
			w.Changed(before, Presence{bounds.Transformed(place), before.Layers, true})
		}
		must(w.instances.Move(handles[0], place))
		handles = handles[1:]
	}
	p.drawn.bounds, p.mover = bounds, true
}

func (w *World) removeInstances(p *piece) {
	for _, handle := range p.handles {
		if w.Changed != nil {
			w.Changed(w.presence(p, handle), Presence{})
		}
		must(w.instances.Remove(handle))
		w.unwatch(handle)
	}
}

// reshape has a deformed piece written again, and returns the piece's transform and bounds.
// A pose that is not finite hides the piece.
func (w *World) reshape(p *piece, worldFromMesh mgl32.Mat4, deformed bool) (mgl32.Mat4, asset.Box) {
	bounds := p.drawn.bounds
	if deformed {
		if bounds = p.shape.Bounds(); bounds.Finite() {
			must(w.instances.SetBounds(p.drawn.id, bounds.Min, bounds.Max))
			w.deformer.Queue(p.shape)
		}
	}
	if p.shape != nil && !bounds.Finite() {
		return mgl32.Mat4{}, bounds
	}
	return worldFromMesh, bounds
}

func (w *World) presence(p *piece, handle instancing.Handle) Presence {
	instance, err := w.instances.Get(handle)
	must(err)
	return Presence{p.drawn.bounds.Transformed(instance.Transform), instance.Layers, p.mover}
}
