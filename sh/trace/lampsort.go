package trace

import (
	"math"
	"slices"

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

func (l *Lamp) octave() float32 { return float32(math.Log2(float64(l.reach()))) }

func (g *group) surrounds(p *mgl32.Vec3) bool {
	return p[0] >= g.low[0] && p[0] <= g.high[0] && p[1] >= g.low[1] && p[1] <= g.high[1] && p[2] >= g.low[2] && p[2] <= g.high[2]
}

func (g *group) suits(lamp *Lamp) bool {
	octave := lamp.octave()
	return g.surrounds(&lamp.Position) && octave >= g.low[byReach] && octave <= g.high[byReach]
}

// ordered is a float32 as an integer that sorts alike. Go compares those without a branch, which here would go either way.
type ordered int32

func flip(bits int32) int32 { return bits ^ int32(uint32(bits>>31)>>1) }

func orderedOf(x float32) ordered { return ordered(flip(int32(math.Float32bits(x + 0)))) }

func (o ordered) float() float32 { return math.Float32frombits(uint32(flip(int32(o)))) }

type lampKey struct {
	by    [4]ordered
	index int32
}

func (t *lampTree) sort(p *lampPlan, lamps *paged.View[Lamp]) {
	p.keys = slices.Grow(p.keys[:0], lamps.Len())
	var reach, octave float32 // of the lamp before, which is mostly alike
	for i := range lamps.Len() {
		lamp := &lamps.From(i)[0]
		if lamp.dark() {
			continue
		}
		if lamp.reach() != reach {
			reach, octave = lamp.reach(), lamp.octave()
		}
		p.keys = p.keys[:len(p.keys)+1]
		key, at := &p.keys[len(p.keys)-1], &lamp.Position
		key.by[0], key.by[1], key.by[2], key.by[byReach], key.index = orderedOf(at[0]), orderedOf(at[1]), orderedOf(at[2]), orderedOf(octave), int32(i)
	}
	t.order, t.groups, t.leafOf = t.order[:0], t.groups[:0], append(t.leafOf[:0], make([]seatInTree, lamps.Len())...)
	t.strays, t.plans = 0, 0
	if len(p.keys) > 0 {
		t.groups = append(t.groups, group{end: int32(len(p.keys))})
		p.spare = slices.Grow(p.spare[:0], len(p.keys))[:len(p.keys)]
		t.divide(p.keys, p.spare, 0)
	}
}

// divide has its group's keys in all, and leaves its halves' in spare.
func (t *lampTree) divide(all, spare []lampKey, index int32) {
	g := t.groups[index]
	keys := all[g.first:g.end]
	low, high := boundsOf(keys)
	by := (&bvh.Box{Min: low.Vec3(), Max: high.Vec3()}).Longest()
	if len(keys) <= lampsInLeaf {
		side := (high[by] - low[by]) / 2
		slack := mgl32.Vec4{side, side, side, 1}
		t.groups[index].low, t.groups[index].high = low.Sub(slack), high.Add(slack)
		for i := range keys {
			t.leafOf[keys[i].index] = seatInTree{index, true}
			t.order = append(t.order, keys[i].index)
		}
		return
	}
	if high[byReach]-low[byReach] >= octavesApart {
		by = byReach
	}
	middle, halves := g.first+int32(halve(spare[g.first:g.end], keys, by, orderedOf((low[by]+high[by])/2))), int32(len(t.groups))
	t.groups[index].halves = halves
	t.groups = append(t.groups, group{first: g.first, end: middle, parent: index}, group{first: middle, end: g.end, parent: index})
	t.divide(spare, all, halves)
	t.divide(spare, all, halves+1)
}

func boundsOf(keys []lampKey) (low, high mgl32.Vec4) {
	x0, y0, z0, w0 := keys[0].by[0], keys[0].by[1], keys[0].by[2], keys[0].by[3]
	x1, y1, z1, w1 := x0, y0, z0, w0
	for i := range keys {
		by := &keys[i].by
		x0, x1 = min(x0, by[0]), max(x1, by[0])
		y0, y1 = min(y0, by[1]), max(y1, by[1])
		z0, z1 = min(z0, by[2]), max(z1, by[2])
		w0, w1 = min(w0, by[3]), max(w1, by[3])
	}
	return mgl32.Vec4{x0.float(), y0.float(), z0.float(), w0.float()}, mgl32.Vec4{x1.float(), y1.float(), z1.float(), w1.float()}
}

// halve copies keys, those below a value first. It returns their number, or half if none is.
func halve(to, keys []lampKey, by int, middle ordered) int {
	first, last := 0, len(keys)-1
	for i := range keys {
		key, a, b := &keys[i], &to[first], &to[last] // a later key writes over the wrong one
		below := int(uint64(int64(key.by[by&3])-int64(middle)) >> 63)
		a.index, b.index = key.index, key.index // field by field, as Go copies the whole by way of the stack
		a.by = key.by
		b.by = key.by
		first, last = first+below, last-1+below
	}
	if first == 0 {
		return len(keys) / 2
	}
	return first
}
