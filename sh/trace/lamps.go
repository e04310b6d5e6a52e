package trace

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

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
	plans  int // since then

	lampCells, groupCells span
}

type group struct {
	first, end     int32 // in order
	parent, halves int32 // halves is 0 for a leaf
	// A lamp suits a leaf while its key stays between these.
	low, high [4]float32
}

type seatInTree struct {
	group int32
	taken bool
}

// lampPlan is what a build writes for the lamps. It is made without the heap, and so beside the other trees.
type lampPlan struct {
	changed []int32
	// If whole, these are all the records, without their addresses.
	whole       bool
	lamps       []lightRecord
	groups      []groupRecord
	keys, spare []lampKey
}

var lampPlans = sync.Pool{New: func() any { return new(lampPlan) }}

// plan follows the lamps that changed. It sorts them again if one came, or enough have strayed.
func (t *lampTree) plan(p *lampPlan, old, lamps *paged.View[Lamp], origin mgl32.Vec3) {
	t.plans++
	resort := origin != t.origin || !t.listChanged(p, old, lamps) || t.strays*lampsPerStray > len(t.order) && t.plans*sortedInACommit >= len(t.order)
	if t.origin = origin; resort {
		t.sort(p, lamps)
	}
	if p.whole = resort || 4*len(p.changed) > len(t.order); p.whole {
		t.recordAll(p, lamps)
	}
}

// listChanged gives up if the lamps have to be sorted.
func (t *lampTree) listChanged(p *lampPlan, old, lamps *paged.View[Lamp]) bool {
	p.changed = p.changed[:0]
	for first, run := range lamps.Since(old) {
		for i := range run {
			lamp, was := &run[i], old.At(first+i)
			if *lamp == was {
				continue
			}
			if first+i >= len(t.leafOf) || !t.leafOf[first+i].taken {
				return false
			}
			p.changed = append(p.changed, int32(first+i))
			leaf := &t.groups[t.leafOf[first+i].group]
			if !was.dark() && lamp.Range == was.Range && leaf.surrounds(&lamp.Position) {
				continue
			}
			if !lamp.dark() && !leaf.suits(lamp) && (was.dark() || leaf.suits(&was)) {
				if t.strays++; t.strays*lampsPerUrgentStray > len(t.order) {
					return false
				}
			}
		}
	}
	return true
}

func (t *lampTree) recordAll(p *lampPlan, lamps *paged.View[Lamp]) {
	p.lamps = slices.Grow(p.lamps[:0], len(t.order))[:len(t.order)]
	p.groups = slices.Grow(p.groups[:0], len(t.groups))[:len(t.groups)]
	for i := len(t.groups) - 1; i >= 0; i-- { // halves first
		g, r := &t.groups[i], &p.groups[i]
		if g.halves == 0 {
			t.recordLeaf(r, p.lamps[g.first:g.end], g, lamps)
		} else {
			*r = groupRecord{}
			r.include(&p.groups[g.halves])
			r.include(&p.groups[g.halves+1])
		}
	}
}

// recordLeaf fills the records of a leaf and of its lamps, but for the address.
func (t *lampTree) recordLeaf(r *groupRecord, records []lightRecord, leaf *group, lamps *paged.View[Lamp]) {
	*r = groupRecord{Count: uint32(len(records))}
	var one groupRecord
	for i, index := range t.order[leaf.first:leaf.end] {
		lamp, record := &lamps.From(int(index))[0], &records[i]
		lamp.record(record, &t.origin)
		for axis := range 3 {
			one.Low[axis], one.High[axis] = record.Position[axis]-record.Extent, record.Position[axis]+record.Extent
		}
		one.Power, one.Range = lamp.Intensity[0]+lamp.Intensity[1]+lamp.Intensity[2], lamp.reach()
		r.include(&one)
	}
}

func (r *groupRecord) include(part *groupRecord) {
	if !(part.Power > 0) {
		return
	}
	if r.Power == 0 {
		r.Low, r.High = part.Low, part.High
	}
	for axis := range 3 {
		r.Low[axis], r.High[axis] = min(r.Low[axis], part.Low[axis]), max(r.High[axis], part.High[axis])
	}
	r.Power, r.Range = min(r.Power+part.Power, 1e30), max(r.Range, part.Range)
}

// firstOf returns the address of a group's lamps, or of its halves.
func (t *lampTree) firstOf(g *group) uint32 {
	if g.halves == 0 {
		return t.lampCells.at + uint32(g.first)*cellsOf[lightRecord]()
	}
	return t.addressOf(g.halves)
}

func (t *lampTree) addressOf(group int32) uint32 {
	return t.groupCells.at + uint32(group)*cellsOf[groupRecord]()
}

func (t *lampTree) write(h *heap, p *lampPlan, lamps *paged.View[Lamp]) {
	if p.whole {
		store(h, &t.lampCells, p.lamps...)
		h.resize(&t.groupCells, len(p.groups)*int(cellsOf[groupRecord]()))
		for i := range p.groups {
			p.groups[i].First = t.firstOf(&t.groups[i])
		}
		write(h, t.groupCells.at, p.groups...)
		return
	}
	stale := make([]bool, len(t.groups))
	for _, index := range p.changed {
		stale[t.leafOf[index].group] = true
	}
	for i := int32(len(stale)) - 1; i >= 0; i-- { // halves first
		if stale[i] {
			t.fit(h, lamps, i)
			stale[t.groups[i].parent] = true
		}
	}
}

// fit writes a group's record from its halves' records, or with those of its lamps.
func (t *lampTree) fit(h *heap, lamps *paged.View[Lamp], index int32) {
	g := &t.groups[index]
	var r groupRecord
	if g.halves == 0 {
		records := make([]lightRecord, g.end-g.first, lampsInLeaf)
		t.recordLeaf(&r, records, g, lamps)
		write(h, t.firstOf(g), records...)
	} else {
		halves := read[[2]groupRecord](&h.View, t.firstOf(g))
		r.include(&halves[0])
		r.include(&halves[1])
	}
	r.First = t.firstOf(g)
	write(h, t.addressOf(index), r)
}

func (l *Lamp) reach() float32 { return cmp.Or(l.Range, 4*farthest) }
