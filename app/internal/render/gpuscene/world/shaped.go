package world

import (
	"cmp"
	"slices"
	"sort"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
)

// Reshape tells the casters and the follower where decals have changed. It sorts the changes along X, so that each
// piece looks only at those beside it.
func (w *World) Reshape(changes []decalfxgpu.Change) {
	few := len(changes) <= mostChanges
	changes = coarsened(changes)
	var widest float32
	for i := range changes {
		widest = max(widest, changes[i].Bounds.Max[0]-changes[i].Bounds.Min[0])
	}
	slices.SortFunc(changes, func(a, b decalfxgpu.Change) int { return cmp.Compare(a.Bounds.Min[0], b.Bounds.Min[0]) })
	for i := 0; i < len(w.shaped.Items) && len(changes) > 0; i++ {
		if p := w.shaped.Items[i]; p != nil {
			first := sort.Search(len(changes), func(k int) bool { return changes[k].Bounds.Min[0]+widest >= p.box.Min[0] })
			// Once may be a projector that has come to stay. After that, each change would draw again all the stills that
			// share the piece's texels. Under a crowd of changes they are drawn in any case.
			if much := w.noteChanges(p, changes[first:]); much && few && p.object != nil {
				if p.reshaped {
					w.unsettle(p)
				}
				p.reshaped = true
			}
		}
	}
}

// noteChanges reports whether they change much of the piece's shadow.
func (w *World) noteChanges(p *piece, sorted []decalfxgpu.Change) (much bool) {
	dragged := false
	for i := 0; i < len(sorted) && sorted[i].Bounds.Min[0] <= p.box.Max[0]; i++ {
		change := &sorted[i]
		if !overlap(&change.Bounds, &p.box) || p.layers&uint32(change.Reaches) == 0 || (p.shaping.Moves|p.shaping.Cuts)&change.Layers == 0 {
			continue
		}
		var cut asset.Box
		if intersect(&cut, &p.box, &change.Bounds); p.tag != 0 && p.shaping.Cuts&change.Layers != 0 {
			w.follower.Cut(p.tag, cut)
		}
		if dragged = p.variant.Displaced(); !dragged && p.casts {
			w.casters.noteWithin(p, cut)
			much = much || muchOf(&p.box, &cut)
		}
	}
	if dragged && p.casts {
		// A vertex drags its triangles, which reach any distance beyond the projector.
		w.casters.noteWithin(p, p.box)
	}
	return much || dragged && p.casts
}

// muchOf reports whether a part of a box has at least half its length on every axis.
func muchOf(whole, part *asset.Box) bool {
	for i := range 3 {
		if whole.Max[i]-whole.Min[i] > 2*(part.Max[i]-part.Min[i]) {
			return false
		}
	}
	return true
}

// ReshapeWhole is like Reshape, for the listeners that need no projector.
func (w *World) ReshapeWhole(listeners []int) {
	for i := 0; i < len(w.shaped.Items) && len(listeners) > 0; i++ {
		// A swarm has no object, and its shadows are drawn afresh in any case.
		if p := w.shaped.Items[i]; p != nil && p.object != nil && w.materials.HasListener(p.material, listeners) {
			w.reshadow(p)
			if p.tag != 0 && p.variant.Cut() {
				w.follower.Cut(p.tag, p.box)
			}
		}
	}
}

// reshadow tells of a piece whose shadow has changed where it stands, and is likely to again.
func (w *World) reshadow(p *piece) {
	w.unsettle(p)
	w.casters.note(p)
}

func overlap(a, b *asset.Box) bool {
	for i := range 3 {
		if a.Min[i] > b.Max[i] || b.Min[i] > a.Max[i] {
			return false
		}
	}
	return true
}

func intersect(both, a, b *asset.Box) {
	for i := range 3 {
		both.Min[i], both.Max[i] = max(a.Min[i], b.Min[i]), min(a.Max[i], b.Max[i])
	}
}

func grown(box asset.Box, margin float32) asset.Box {
	for i := range 3 {
		box.Min[i], box.Max[i] = box.Min[i]-margin, box.Max[i]+margin
	}
	return box
}
