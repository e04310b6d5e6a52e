package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace/bvh"
	"github.com/sconce3d/sconce/sh/trace/internal/paged"
)

// Lamps are sorted by four numbers: the three axes, and then the logarithm of the reach.
const (
	byReach = 3
	// Lamps whose reach differs by this many octaves are kept apart, wherever they are.
	octavesApart = 3
)

func (l *Lamp) key() [4]float32 { return l.Position.Vec4(float32(math.Log2(float64(l.reach())))) }

func (g *group) suits(lamp *Lamp) bool {
	for i, value := range lamp.key() {
		if value < g.low[i] || value > g.high[i] {
			return false
		}
	}
	return true
}

type lampKey struct {
	by    [4]float32
	index int32
}

func (t *lampTree) sort(h *heap, lamps *paged.View[Lamp]) {
	keys := make([]lampKey, 0, lamps.Len())
	for i, lamp := range lamps.All() {
		keys = append(keys, lampKey{lamp.key(), int32(i)})
	}
	t.order, t.groups, t.leafOf, t.strays = t.order[:0], t.groups[:0], make([]seatInTree, lamps.Len()), 0
	if len(keys) > 0 {
		t.groups = append(t.groups, group{end: int32(len(keys))})
		t.divide(keys, 0)
	}
	store(h, &t.lampCells, make([]lightRecord, len(keys))...)
	store(h, &t.groupCells, make([]groupRecord, len(t.groups))...)
}

func (t *lampTree) divide(all []lampKey, index int32) {
	g := t.groups[index]
	keys := all[g.first:g.end]
	low, high := keys[0].by, keys[0].by
	for _, key := range keys {
		for i, value := range key.by {
			if value < low[i] { // which is rare, and so far cheaper than min
				low[i] = value
			} else if value > high[i] {
				high[i] = value
			}
		}
	}
	by := (&bvh.Box{Min: mgl32.Vec3(low[:]), Max: mgl32.Vec3(high[:])}).Longest()
	if len(keys) <= lampsInLeaf {
		side := (high[by] - low[by]) / 2
		slack := mgl32.Vec4{side, side, side, 1}
		t.groups[index].low, t.groups[index].high = mgl32.Vec4(low).Sub(slack), mgl32.Vec4(high).Add(slack)
		for _, key := range keys {
			t.leafOf[key.index] = seatInTree{index, int32(len(t.order)), true}
			t.order = append(t.order, key.index)
		}
		return
	}
	if high[byReach]-low[byReach] >= octavesApart {
		by = byReach
	}
	middle, halves := g.first+int32(halve(keys, by, (low[by]+high[by])/2)), int32(len(t.groups))
	t.groups[index].halves = halves
	t.groups = append(t.groups, group{first: g.first, end: middle, parent: index}, group{first: middle, end: g.end, parent: index})
	t.divide(all, halves)
	t.divide(all, halves+1)
}

// halve puts first the keys that are below a value, and returns their number, or half if none is.
func halve(keys []lampKey, by int, middle float32) int {
	first := 0
	for i, key := range keys {
		if key.by[by] < middle {
			keys[first], keys[i] = key, keys[first]
			first++
		}
	}
	if first == 0 {
		return len(keys) / 2
	}
	return first
}
