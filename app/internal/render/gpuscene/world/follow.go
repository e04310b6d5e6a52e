package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Follower keeps a copy of the world's rigid pieces, at their finest level of detail. It does not hear of
// copies that may move.
type Follower interface {
	// Placed tells of a piece that is new or has moved, with the tag that the last call returned for it,
	// or else 0. A follower returns 0 for a piece that it does not keep.
	Placed(piece Rigid, tag int) int
	// Removed tells that the piece with a tag has gone.
	Removed(tag int)
}

// Rigid is a part of one object, which is neither skinned nor morphed. It is valid during one call.
type Rigid struct {
	w *World
	p *piece
}

// Part returns the mesh and the material.
func (r Rigid) Part() asset.Part { return r.p.source }

// Bounds returns the mesh's own box.
func (r Rigid) Bounds() asset.Box { return r.p.mesh.bounds }

// Moved reports whether the piece has moved since it was added.
func (r Rigid) Moved() bool { return r.p.moved }

// Places returns the number of places where the piece is drawn, which never changes.
func (r Rigid) Places() int { return len(r.p.handles) }

// Place returns the transform of one of them.
func (r Rigid) Place(index int) mgl32.Mat4 {
	instance, err := r.w.instances.Get(r.p.handles[index])
	must(err)
	return instance.Transform
}

// Follow tells a follower of every piece now, and of each change from now on. A world has one follower
// in its life, which may call this again to hear of everything again.
func (w *World) Follow(follower Follower) {
	w.follower = follower
	for _, o := range w.objects.Items {
		for i := 0; o != nil && i < len(o.pieces); i++ {
			w.tell(&o.pieces[i])
		}
	}
}

func (w *World) tell(p *piece) {
	if w.follower != nil && p.shape == nil && p.level == 0 && !p.crowd {
		p.tag = w.follower.Placed(Rigid{w, p}, p.tag)
	}
}
