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
	counts        map[decalfx.Projector]int
}

func (c *changes) find(last, now *decalfx.Frame) {
	c.found = c.found[:0]
	ticked := last.Seconds != now.Seconds
	shaping, restless := shapingLayers(last.Listeners, now.Listeners, ticked)
	c.before, c.after = onLayers(c.before[:0], last.Projectors, shaping), onLayers(c.after[:0], now.Projectors, shaping)

	if !slices.Equal(c.before, c.after) {
		c.before = c.reportMissing(c.before, c.after, shaping)
		c.after = c.reportMissing(c.after, c.before, shaping)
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

// reportMissing reports the projectors that others lacks, and returns the rest.
func (c *changes) reportMissing(projectors, others []decalfx.Projector, layers decalfx.Layers) []decalfx.Projector {
	if c.counts == nil {
		c.counts = map[decalfx.Projector]int{}
	}
	clear(c.counts)
	for _, p := range others {
		c.counts[p]++
	}
	kept := projectors[:0]
	for _, p := range projectors {
		if c.counts[p] == 0 {
			c.report(&p, layers)
			continue
		}
		c.counts[p]--
		kept = append(kept, p)
	}
	return kept
}

func (c *changes) report(p *decalfx.Projector, layers decalfx.Layers) {
	low, high := p.Bounds()
	c.found = append(c.found, Change{low, high, p.Layers & layers, p.Receivers()})
}
