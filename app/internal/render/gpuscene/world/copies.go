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

// setCopies works out where an object's copies stand, and reports whether that has changed.
func (o *Object) setCopies(worldFromModel mgl32.Mat4, copies []asset.Transform) bool {
	var changed atomic.Bool
	changed.Store(len(copies) != len(o.copies))
	o.copies = reuse.Resized(o.copies, len(copies))
	atOrigin := worldFromModel == mgl32.Ident4()
	parallel.Ranges(len(copies), func(first, end int) {
		differs := false
		var local, before mgl32.Mat4
		for i := first; i < end; i++ {
			from, place := &copies[i], &o.copies[i]
			if !differs {
				before = *place
			}
			if atOrigin && from.Scale[0] != 0 {
				precise.Compose(place, &from.Position, &from.Rotation, &from.Scale)
			} else {
				local = from.Matrix()
				precise.Multiply(place, &worldFromModel, &local)
			}
			differs = differs || *place != before
		}
		if differs {
			changed.Store(true)
		}
	})
	return changed.Load()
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
// returns all those places, which are valid until the next call, and the box around them.
func (w *World) moveCopies(o *Object, p *piece, modelFromMesh mgl32.Mat4) (places []mgl32.Mat4, whole asset.Box) {
	inModel := slices.Collect(o.model.source.Nodes[p.node].Places(modelFromMesh))
	plain := len(inModel) == 1 && inModel[0] == mgl32.Ident4()
	if places = o.copies; !plain {
		w.places = reuse.Resized(w.places, len(o.copies)*len(inModel))
		places = w.places
	}
	bounds := p.bounds()
	reach := mgl32.Vec3{max(-bounds.Min[0], bounds.Max[0]), max(-bounds.Min[1], bounds.Max[1]), max(-bounds.Min[2], bounds.Max[2])}
	const leastShare, mostShares = 2048, 64
	count := min(len(places)/leastShare+1, mostShares)
	w.shares = reuse.Resized(w.shares, count)
	parallel.Each(count, parallel.Cores(len(places)), func(share int) {
		moves, box := w.shares[share].moves, aabb.Empty()
		for i, end := len(places)*share/count, len(places)*(share+1)/count; i < end; i++ {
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
