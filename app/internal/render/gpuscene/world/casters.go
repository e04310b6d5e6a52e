package world

import (
	"sync"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/shadowatlas"
)

// An instance's low layers are its object's. These bits above them say which shadow draws it is in.
const (
	ObjectLayers = 1<<casterShift - 1
	casterShift  = 16
	// MarkedBit, above those, is set in an instance that has a mark.
	MarkedBit uint32 = 1 << 18
)

// CasterLayers returns the layers of some kinds of caster.
func CasterLayers(kinds shadowatlas.Casters) uint32 { return uint32(kinds) << casterShift }

// casters keeps what the shadow planner has to know. A piece is still until it first moves or deforms.
type casters struct {
	news     shadowatlas.Frame
	objects  extent                  // the box of each as it was added
	movers   shared.Slots[asset.Box] // the box of each moving piece as it is
	around   asset.Box               // those, if measured
	measured bool
	grain    float32      // a length that is small beside the movers' box
	casts    map[cast]int // the pieces in each
}

// TakeCasters returns the casters' part of a frame for the planner, valid until the world next changes.
func (w *World) TakeCasters() shadowatlas.Frame {
	c := &w.casters
	if len(c.news.StillsChanged)+len(c.news.MoversChanged) > 0 {
		c.news.Scene = w.Bounds()
	}
	frame := c.news
	frame.Movers = c.movers.Items
	c.news.StillsChanged, c.news.MoversChanged = c.news.StillsChanged[:0], c.news.MoversChanged[:0]
	return frame
}

// StillBounds returns the box around the casters where they first showed.
func (w *World) StillBounds() asset.Box { return w.casters.objects.whole() }

// Bounds also takes in where they have moved to.
func (w *World) Bounds() asset.Box {
	c := &w.casters
	if !c.measured {
		c.around, c.measured = boxAroundMany(c.movers.Items), true
		const grains = 32
		size := c.around.Size()
		c.grain = max(size[0], size[1], size[2]) / grains
	}
	return w.StillBounds().Union(c.around)
}

// counts is false for a box that is not finite or has no size, as its instance is not drawn.
func counts(box *asset.Box) bool {
	x, y, z := box.Max[0]-box.Min[0], box.Max[1]-box.Min[1], box.Max[2]-box.Min[2]
	return x >= 0 && y >= 0 && z >= 0 && x*0+y*0+z*0 == 0 && x+y+z > 0
}

// include makes a box hold another, if that counts.
func include(whole, box *asset.Box) {
	if !holds(whole, box) && counts(box) {
		whole.Grow(box)
	}
}

func boxAround(boxes []asset.Box) asset.Box {
	whole := aabb.Empty()
	for i := range boxes {
		include(&whole, &boxes[i])
	}
	return whole
}

// boxAroundMany uses all cores.
func boxAroundMany(boxes []asset.Box) asset.Box {
	const boxesEach = 8192
	if len(boxes) < 2*boxesEach {
		return boxAround(boxes)
	}
	var joining sync.Mutex
	whole := aabb.Empty()
	parallel.RangesOf(boxesEach, len(boxes), func(first, end int) {
		part := boxAround(boxes[first:end])
		joining.Lock()
		defer joining.Unlock()
		whole.Grow(&part)
	})
	return whole
}

func (c *casters) addObject(o *Object) {
	o.slot = c.objects.add()
	c.locate(o)
}

// locate notes where an object first shows, which is later than it was added if it then had no place or size.
func (c *casters) locate(o *Object) {
	box := c.objects.get(o.slot)
	if box.Finite() {
		return
	}
	casts := false
	for i := range o.pieces {
		if p := &o.pieces[i]; p.casts {
			include(&box, &p.box)
			casts = true
		}
	}
	c.objects.set(o.slot, box)
	o.located = !casts || box.Finite()
}

func vacate(boxes *shared.Slots[asset.Box], slot int) {
	if boxes.Remove(slot); slot < len(boxes.Items) {
		boxes.Items[slot] = aabb.Empty()
	}
}

// note tells of a piece that is about to leave its box, or has just taken it.
func (c *casters) note(p *piece) {
	if c.noteWithin(p, p.box); p.mover {
		c.movers.Items[p.slot], c.measured = p.box, false
	}
}

// noteMovers tells of boxes that movers have left or taken.
func (c *casters) noteMovers(boxes []asset.Box) {
	c.news.MoversChanged, c.measured = append(c.news.MoversChanged, boxes...), c.measured && len(boxes) == 0
}

func (c *casters) noteWithin(p *piece, box asset.Box) {
	switch {
	case p.mover:
		c.news.MoversChanged = append(c.news.MoversChanged, box)
	case p.casts:
		c.news.StillsChanged = append(c.news.StillsChanged, box)
	}
}
