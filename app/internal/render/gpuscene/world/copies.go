package world

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/instancing"
)

// newCopies are an object's copies as they were given, until their places have been worked out.
type newCopies struct {
	worldFromModel mgl32.Mat4
	inModel        []asset.Transform
}

// place works out the places of as many copies as there is room for.
func (n *newCopies) place(places []mgl32.Mat4, first int) {
	atOrigin := n.worldFromModel == mgl32.Ident4()
	for i := range places {
		if from := &n.inModel[first+i]; atOrigin && from.Scale[0] != 0 {
			precise.Compose(&places[i], &from.Position, &from.Rotation, &from.Scale)
		} else {
			local := from.Matrix()
			precise.Multiply(&places[i], &n.worldFromModel, &local)
		}
	}
}

// differ reports whether any of the copies has left its place. In a crowd that moves, the first few tell.
func (n *newCopies) differ(places []mgl32.Mat4) bool {
	var found atomic.Bool
	look := func(first, end int) {
		var now [16]mgl32.Mat4
		for ; first < end && !found.Load(); first += len(now) {
			some := now[:min(len(now), end-first)]
			if n.place(some, first); !slices.Equal(some, places[first:][:len(some)]) {
				found.Store(true)
			}
		}
	}
	if len(n.inModel) != len(places) {
		return true
	}
	if look(0, min(len(places), 1)); !found.Load() {
		parallel.Ranges(len(places), look)
	}
	return found.Load()
}

func (n *newCopies) placeAll(o *Object) {
	o.copies = reuse.Resized(o.copies, len(n.inModel))
	parallel.Ranges(len(o.copies), func(first, end int) { n.place(o.copies[first:end], first) })
}

// setCopies moves all an object's pieces to its new copies. The first that can works out their places as it goes,
// and so uses each while it is in the cache.
func (w *World) setCopies(o *Object, fresh *newCopies, s *stale) {
	first := slices.IndexFunc(o.pieces, func(p piece) bool { return p.shown && !p.rides && o.model.placesOf(p.node) == 1 })
	if s.moved = every(s.moved, len(o.pieces)); first < 0 || s.deforms(first) {
		fresh.placeAll(o)
		return
	}
	o.copies, s.moved = reuse.Resized(o.copies, len(fresh.inModel)), slices.Delete(s.moved, first, first+1)
	w.changeInstances(o, &o.pieces[first], false, fresh)
}

// roomForCopies reports a number of copies that the scene has no instances for.
func (w *World) roomForCopies(o *Object, count int) error {
	more := 0
	for i := 0; i < len(o.pieces) && count > len(o.copies); i++ {
		if p := &o.pieces[i]; !p.rides {
			more += count*o.model.placesOf(p.node) - len(p.handles)
		}
	}
	if more > w.instances.Room() {
		return fmt.Errorf("with %d copies there would be more than the limit of %d instances", count, instancing.MaxInstances)
	}
	return nil
}

func (m *model) placesOf(node int) int {
	if copies := m.source.Nodes[node].Copies; copies != nil {
		return len(copies)
	}
	return 1
}

// crowdShare is a run of a piece's places, which one core works out.
type crowdShare struct {
	moves instancing.Moves
	box   asset.Box
}

// moveCopies moves a piece's instances to where it is drawn in each copy of its object, as far as it has instances. It
// returns all those places, which are valid until the next call, and the box around them. If the piece has one place in its
// model, fresh may have the object's copies.
func (w *World) moveCopies(o *Object, p *piece, modelFromMesh mgl32.Mat4, fresh *newCopies) (places []mgl32.Mat4, whole asset.Box) {
	inModel := slices.Collect(o.model.source.Nodes[p.node].Places(modelFromMesh))
	plain := len(inModel) == 1 && inModel[0] == mgl32.Ident4()
	if places = o.copies; !plain {
		w.places = reuse.Resized(w.places, len(o.copies)*len(inModel))
		places = w.places
	}
	bounds := p.bounds()
	reach := reachOf(bounds)
	const leastShare, mostShares = 2048, 64
	count := min(len(places)/leastShare+1, mostShares)
	w.shares = reuse.Resized(w.shares, count)
	parallel.Each(count, parallel.Cores(len(places)), func(share int) {
		moves, box := w.shares[share].moves, aabb.Empty()
		first, end := len(places)*share/count, len(places)*(share+1)/count
		if fresh != nil {
			fresh.place(o.copies[first:end], first)
		}
		for i := first; i < end; i++ {
			at := &places[i]
			if !plain {
				precise.Multiply(at, &o.copies[i/len(inModel)], &inModel[i%len(inModel)])
			}
			if i < len(p.handles) {
				w.instances.BeginMove(&moves, p.handles[i], at)
			}
			if !deepWithin(&box, at, &reach) {
				var placed asset.Box
				bounds.TransformTo(&placed, at)
				include(&box, &placed)
			}
		}
		w.shares[share] = crowdShare{moves, box}
	})
	whole = aabb.Empty()
	for i := range w.shares {
		must(w.instances.FinishMoves(&w.shares[i].moves))
		include(&whole, &w.shares[i].box)
	}
	return places, grown(whole, p.shaping.Margin)
}

// reachOf returns how far a box reaches from the origin along each axis.
func reachOf(b asset.Box) mgl32.Vec3 {
	return mgl32.Vec3{max(-b.Min[0], b.Max[0]), max(-b.Min[1], b.Max[1]), max(-b.Min[2], b.Max[2])}
}

// deepWithin reports whether a box surely holds a placed mesh, which reaches so far from its origin along each axis.
func deepWithin(box *asset.Box, place *mgl32.Mat4, reach *mgl32.Vec3) bool {
	for i := range 3 {
		x, y, z := place[i]*reach[0], place[4+i]*reach[1], place[8+i]*reach[2]
		below, above, square := place[12+i]-box.Min[i], box.Max[i]-place[12+i], 4*(x*x+y*y+z*z)
		if !(below > 0 && above > 0 && below*below > square && above*above > square) {
			return false
		}
	}
	return true
}

// holds is true for nearly all of a crowd, and far cheaper than a union.
func holds(outer, inner *asset.Box) bool {
	return outer.Min[0] <= inner.Min[0] && outer.Min[1] <= inner.Min[1] && outer.Min[2] <= inner.Min[2] &&
		outer.Max[0] >= inner.Max[0] && outer.Max[1] >= inner.Max[1] && outer.Max[2] >= inner.Max[2]
}
