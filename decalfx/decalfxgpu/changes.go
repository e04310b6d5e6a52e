package decalfxgpu

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/decalfx/internal/table"
)

// Change is a box of the world in which effects may have changed the shape of objects.
type Change struct {
	Min, Max mgl32.Vec3
	// Layers are those whose listeners are concerned, and Reaches those of the objects.
	Layers, Reaches decalfx.Layers
}

// Changes returns where the last Set may have changed shadows: the old and new bounds of each projector
// that changed, or whose listener changed or moves with time, if a listener to it displaces or discards.
// A hole changes only that box. A moved vertex drags its triangles, so for a vertex hook refresh the bounds
// of each object that touches the box, grown by [decalfx.Listener.Margin]. It is valid until the next Set.
func (d *Decals) Changes() []Change { return d.changes.found }

type changes struct {
	found []Change
	// Scratch space.
	before, after []decalfx.Projector
	byCentre      map[mgl32.Vec3]int32 // the first of a chain through before, counted from 1
	next          []int32
}

func (c *changes) find(last, now *decalfx.Frame) {
	c.found = c.found[:0]
	ticked := last.Seconds != now.Seconds
	shaping, restless := shapingLayers(last.Listeners, now.Listeners, ticked)
	c.before, c.after = onLayers(c.before[:0], last.Projectors, shaping), onLayers(c.after[:0], now.Projectors, shaping)

	if !slices.Equal(c.before, c.after) {
		c.dropUnpaired(shaping)
	}
	// What is left is the same projectors, but perhaps not in the same order.
	for i := range c.after {
		p := &c.after[i]
		source := p.Source.Effect
		if *p != c.before[i] || ticked && source != nil && source.Has(decalfx.AnimatesShape) {
			c.report(p, shaping)
		} else if p.Layers&restless != 0 {
			c.report(p, restless)
		}
	}
}

// shapingLayers returns the layers that have a listener which can change a shadow, and those where
// such a listener has changed.
func shapingLayers(last, now []decalfx.Listener, ticked bool) (shaping, restless decalfx.Layers) {
	for _, pair := range [2][2][]decalfx.Listener{{last, now}, {now, last}} {
		for i, l := range pair[0] {
			if !table.Hears(l) || !l.Effect.Has(decalfx.VertexHook|decalfx.Discards) {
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

func onLayers(to, from []decalfx.Projector, layers decalfx.Layers) []decalfx.Projector {
	for i := range from {
		if from[i].Layers&layers != 0 {
			to = append(to, from[i])
		}
	}
	return to
}

// dropUnpaired reports and drops the projectors that are only in before, or only in after.
func (c *changes) dropUnpaired(layers decalfx.Layers) {
	const paired = -1
	if c.byCentre == nil {
		c.byCentre = map[mgl32.Vec3]int32{}
	}
	clear(c.byCentre)
	c.next = slices.Grow(c.next[:0], len(c.before))[:len(c.before)]
	for i := len(c.before) - 1; i >= 0; i-- {
		key := centre(&c.before[i])
		c.next[i], c.byCentre[key] = c.byCentre[key], int32(i+1)
	}

	kept := c.after[:0]
	for i := range c.after {
		p := &c.after[i]
		previous, link := int32(0), c.byCentre[centre(p)]
		for link != 0 && c.before[link-1] != *p {
			previous, link = link, c.next[link-1]
		}
		switch {
		case link == 0:
			c.report(p, layers)
			continue
		case previous == 0:
			c.byCentre[centre(p)] = c.next[link-1]
		default:
			c.next[previous-1] = c.next[link-1]
		}
		c.next[link-1], kept = paired, append(kept, *p)
	}
	c.after, kept = kept, c.before[:0]
	for i := range c.before {
		if c.next[i] == paired {
			kept = append(kept, c.before[i])
		} else {
			c.report(&c.before[i], layers)
		}
	}
	c.before = kept
}

func centre(p *decalfx.Projector) mgl32.Vec3 { return mgl32.Vec3(p.WorldFromShape[12:15]) }

func (c *changes) report(p *decalfx.Projector, layers decalfx.Layers) {
	low, high := p.Bounds()
	c.found = append(c.found, Change{low, high, p.Layers & layers, p.Receivers()})
}
