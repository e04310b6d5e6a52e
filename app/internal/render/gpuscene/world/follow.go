package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
)

// Follower keeps a copy of the world's pieces, at their finest level of detail.
type Follower interface {
	// Placed tells of a piece that is new, has moved or deformed, or has other data or another revision, with the tag that the last
	// call returned for it, or else 0. A follower returns 0 for a piece that it does not keep.
	Placed(piece Piece, tag int) int
	// Moved tells of a piece with one place that has moved or deformed again. It may return false to hear of it through Placed.
	// It is called from several goroutines at once, for different pieces, and must not ask for a piece's Place.
	Moved(tag int, place *mgl32.Mat4) bool
	// Removed tells that the piece with a tag has gone.
	Removed(tag int)
	// Cut tells that effects may have cut other holes in a piece, within a box.
	Cut(tag int, box asset.Box)
}

// Piece is a part of one object. It is valid until the follower hears that it has gone.
type Piece struct {
	w *World
	p *piece
}

// Part returns the mesh, as last updated, and the material.
func (r Piece) Part() asset.Part {
	return asset.Part{Mesh: r.p.mesh.contents, Material: r.p.source.Material}
}

// LatestMaterial returns the material with its images as last updated.
func (r Piece) LatestMaterial() *asset.Material { return r.w.materials.Latest(r.p.source.Material) }

// Bounds returns the mesh's own box, in its pose.
func (r Piece) Bounds() asset.Box { return r.p.drawn.bounds }

// Deformed reports whether the piece is skinned or morphed, and where its vertices then are in the streams.
func (r Piece) Deformed() (firstVertex uint32, deformed bool) {
	if r.p.shape == nil {
		return 0, false
	}
	return uint32(r.p.shape.Output.BaseVertex), true
}

// Cutter returns what cuts holes in the piece.
func (r Piece) Cutter() material.Cutter { return r.w.materials.Cutter(r.p.material) }

// Layers returns those of the piece's object.
func (r Piece) Layers() uint32 { return r.p.layers }

// Moved reports whether the piece has moved since it was added.
func (r Piece) Moved() bool { return r.p.moved }

// Restless reports whether an animation has revealed the piece, or changed its material.
func (r Piece) Restless() bool { return r.p.restless }

// Revision changes whenever an animation changes the piece's material in place, or one of its images is updated.
func (r Piece) Revision() uint64 { return r.p.revision + r.w.materials.Revision(r.p.material) }

// Crowd reports whether the piece has copies that may move, and change in number.
func (r Piece) Crowd() bool { return r.p.crowd }

// Places returns the number of places where the piece is drawn, which changes only in a crowd.
func (r Piece) Places() int { return len(r.p.handles) }

// Place returns the transform of one of them.
func (r Piece) Place(index int) (place mgl32.Mat4) {
	if stream := r.p.object.stream; stream != nil {
		return stream.place(r.p, index)
	}
	must(r.w.instances.Transform(r.p.handles[index], &place))
	return place
}

// Data returns the tint and the numbers of one of them.
func (r Piece) Data(index int) Data { return r.p.dataAt(index).Data }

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
	if w.follower != nil && p.shown && p.level == 0 {
		p.tag = w.follower.Placed(Piece{w, p}, p.tag)
	}
}
