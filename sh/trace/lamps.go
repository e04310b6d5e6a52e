package trace

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace/bvh"
	"github.com/sconce3d/sconce/sh/trace/internal/paged"
)

// lampTree is a binary tree of lamps, down which a shader takes one path by chance (Conty Estevez and
// Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018).
type lampTree struct {
	order  []int32      // the lamps' indices, leaf by leaf
	groups []group      // each before its halves
	leafOf []seatInTree // by lamp
	origin mgl32.Vec3
	strays int // lamps that have left their leaf's room since they were sorted

	lampCells, groupCells span
}

type group struct {
	first, end     int32 // in order
	parent, halves int32 // halves is 0 for a leaf
	// A lamp suits a leaf while its key stays between these.
	low, high [4]float32
}

type seatInTree struct {
	group, place int32
	taken        bool
}

// update follows the lamps that changed. It sorts them again if one came, or enough have strayed.
func (t *lampTree) update(h *heap, old, lamps *paged.View[Lamp], origin mgl32.Vec3) {
	var changed []int32
	resort := origin != t.origin
	for first, run := range lamps.Since(old) {
		for i := range run {
			if lamp, was := &run[i], old.At(first+i); *lamp != was {
				changed, resort = append(changed, int32(first+i)), resort || first+i >= len(t.leafOf) || !t.leafOf[first+i].taken
				if resort || t.strays*lampsPerStray > len(t.order) || *lamp == (Lamp{}) {
					continue
				}
				if leaf := &t.groups[t.leafOf[first+i].group]; !leaf.suits(lamp) && (was == Lamp{} || leaf.suits(&was)) {
					t.strays++
				}
			}
		}
	}
	if t.origin = origin; resort || t.strays*lampsPerStray > len(t.order) {
		t.sort(h, lamps)
		changed = t.order
	}
	stale := make([]bool, len(t.groups))
	for _, index := range changed {
		lamp, seat := &lamps.From(int(index))[0], t.leafOf[index]
		write(h, t.lampCells.at+uint32(seat.place)*cellsOf[lightRecord](), lamp.record(origin))
		stale[seat.group] = true
	}
	for g := len(stale) - 1; g >= 0; g-- { // halves first
		if stale[g] {
			t.fit(h, lamps, int32(g))
			stale[t.groups[g].parent] = true
		}
	}
}

// fit writes a group's record from its lamps, or from its halves' records.
func (t *lampTree) fit(h *heap, lamps *paged.View[Lamp], index int32) {
	g, box := t.groups[index], bvh.Empty()
	var r groupRecord
	include := func(part groupRecord) {
		if part.Power > 0 {
			box.Grow(&bvh.Box{Min: part.Low, Max: part.High})
			r.Power, r.Range = min(r.Power+part.Power, 1e30), max(r.Range, part.Range)
		}
	}
	if g.halves == 0 {
		r.First, r.Count = t.lampCells.at+uint32(g.first)*cellsOf[lightRecord](), uint32(g.end-g.first)
		for _, i := range t.order[g.first:g.end] {
			lamp := &lamps.From(int(i))[0]
			at, size := lamp.Position.Sub(t.origin), mgl32.Vec3{1, 1, 1}.Mul(lamp.extent())
			include(groupRecord{Low: at.Sub(size), High: at.Add(size), Power: lamp.Intensity.Dot(mgl32.Vec3{1, 1, 1}), Range: lamp.reach()})
		}
	} else {
		r.First = t.groupCells.at + uint32(g.halves)*cellsOf[groupRecord]()
		include(read[groupRecord](&h.View, r.First))
		include(read[groupRecord](&h.View, r.First+cellsOf[groupRecord]()))
	}
	if r.Power > 0 {
		r.Low, r.High = box.Min, box.Max
	}
	write(h, t.groupCells.at+uint32(index)*cellsOf[groupRecord](), r)
}

func (l *Lamp) reach() float32 { return cmp.Or(l.Range, 4*farthest) }
