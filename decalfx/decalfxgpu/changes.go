package decalfxgpu

import (
	"math"
	"math/bits"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/internal/table"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// Change is a box of the world in which effects may have changed the shape of objects.
type Change struct {
	// Bounds is the box.
	Bounds aabb.Box
	// Layers are the layers of the affected listeners, and Reaches the layers of the affected objects.
	Layers, Reaches decalfx.Layers
}

// Changes returns where the last Set may have invalidated cached shadows. It considers projectors with a listener that
// displaces or discards, and gives their old and new bounds if the projector or the listener changed, or is animated. A
// hole affects only that box. A displaced vertex moves whole triangles, so for a vertex hook, invalidate the bounds of
// every object that touches the box, grown by [decalfx.Listener.Margin]. The result is valid until the next Set.
func (d *Decals) Changes() []Change { return d.changes.found }

// ChangedEverywhere is [Decals.Changes] for listeners with Everywhere set. It returns the indices of those that
// displace or discard, and that changed or are animated. Invalidate the shadows of the objects that use them.
func (d *Decals) ChangedEverywhere() []int { return d.changes.everywhere }

type changes struct {
	found      []Change
	everywhere []int
	// Scratch space.
	before, after []decalfx.Projector
	first, next   []int32 // a hash table's chains through the last frame's projectors, counted from 1
}

// find is told whether the frames' projectors differ.
func (c *changes) find(last, now *decalfx.Frame, differ bool) {
	c.found, c.everywhere = c.found[:0], c.everywhere[:0]
	ticked := last.Seconds != now.Seconds
	for i := range min(len(last.Listeners), len(now.Listeners)) {
		was, l := &last.Listeners[i], &now.Listeners[i]
		if l.Everywhere && shapes(l) && was.Effect == l.Effect && (*was != *l || ticked && l.Effect.Has(decalfx.AnimatesShape)) {
			c.everywhere = append(c.everywhere, i)
		}
	}
	shaping, restless := shapingLayers(last.Listeners, now.Listeners, ticked)
	if shaping == 0 {
		return
	}
	before, after := now.Projectors, now.Projectors
	if differ {
		before, after = c.pair(last.Projectors, now.Projectors, shaping)
	}
	// These are the same projectors, but perhaps not in the same order.
	for i := range after {
		p := &after[i]
		switch source := p.Source.Effect; {
		case p.Layers&shaping == 0:
		case differ && *p != before[i] || ticked && source != nil && source.Has(decalfx.AnimatesShape):
			c.report(p, shaping)
		case p.Layers&restless != 0:
			c.report(p, restless)
		}
	}
}

func shapes(l *decalfx.Listener) bool {
	return table.Hears(*l) && l.Effect.Has(decalfx.VertexHook|decalfx.Discards)
}

// shapingLayers returns the layers that have a listener which can change a shadow, and those where
// such a listener has changed.
func shapingLayers(last, now []decalfx.Listener, ticked bool) (shaping, restless decalfx.Layers) {
	for _, pair := range [2][2][]decalfx.Listener{{last, now}, {now, last}} {
		for i, l := range pair[0] {
			if l.Everywhere || !shapes(&l) {
				continue
			}
			shaping |= 1 << l.Layer
			if others := pair[1]; i >= len(others) || others[i] != l || ticked && l.Effect.Has(decalfx.AnimatesShape) {
				restless |= 1 << l.Layer
			}
		}
	}
	return shaping, restless
}

// pair returns the projectors on some layers that both lists have, in the order of each, and reports the others.
func (c *changes) pair(last, now []decalfx.Projector, layers decalfx.Layers) (before, after []decalfx.Projector) {
	const paired = -1
	buckets := 1 << bits.Len(uint(2*len(last)))
	c.first, c.next = append(c.first[:0], make([]int32, buckets)...), append(c.next[:0], make([]int32, len(last))...)
	for i := len(last) - 1; i >= 0; i-- {
		first := &c.first[hashPlace(&last[i])&(buckets-1)]
		c.next[i], *first = *first, int32(i+1)
	}

	c.before, c.after = c.before[:0], c.after[:0]
	for i := range now {
		p := &now[i]
		if p.Layers&layers == 0 {
			continue
		}
		link := &c.first[hashPlace(p)&(buckets-1)]
		for *link != 0 && last[*link-1] != *p {
			link = &c.next[*link-1]
		}
		if match := *link - 1; match >= 0 {
			*link, c.next[match], c.after = c.next[match], paired, append(c.after, *p)
		} else {
			c.report(p, layers)
		}
	}
	for i := range last {
		if p := &last[i]; c.next[i] == paired {
			c.before = append(c.before, *p)
		} else if p.Layers&layers != 0 {
			c.report(p, layers)
		}
	}
	return c.before, c.after
}

// hashPlace is Fibonacci hashing of a projector's centre. A map takes several times as long.
func hashPlace(p *decalfx.Projector) int {
	var hash uint64
	for _, v := range p.WorldFromShape[12:15] {
		hash = (hash ^ hash>>32 ^ uint64(math.Float32bits(v)<<1)) * 0x9e3779b97f4a7c15 // without the sign, as -0 equals 0
	}
	return int(hash >> 33)
}

func (c *changes) report(p *decalfx.Projector, layers decalfx.Layers) {
	c.found = append(c.found, Change{p.Bounds(), p.Layers & layers, p.Receivers()})
}
