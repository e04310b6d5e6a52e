package trace

import (
	"maps"
	"math"
	"slices"
)

// job is a large build on another goroutine. It has a copy of the builder, so that the scene's own can
// keep up with movers until the copy takes its place.
type job struct {
	builder *builder
	built   chan report
	since   edits // what the copy has yet to hear of
}

func (j *job) done() bool { return len(j.built) > 0 }

// apply builds edits here and now if they are few, or if it is to wait.
func (s *Scene) apply(e edits, wait bool) {
	b := s.builder
	most, budget := quickWork, newBudget(b)
	if wait {
		most = math.MaxInt
	} else if slices.ContainsFunc(e.slots, func(slot uint32) bool { return !budget.take(slot, &s.committed) }) {
		s.fork(e)
		s.applyMovers(e)
		return
	}
	s.publish(b.build(s.committed, e, most))
	if b.due() {
		s.fork(edits{})
	}
}

func (s *Scene) fork(e edits) {
	j, now := &job{builder: s.builder.clone(), built: make(chan report, 1)}, s.committed
	s.job = j
	go func() { j.built <- j.builder.build(now, e, math.MaxInt) }()
}

// applyMovers applies only the edits of lights and moving instances, while the job builds the rest.
func (s *Scene) applyMovers(e edits) {
	b, budget := s.builder, newBudget(s.builder)
	few, parts := edits{lamps: e.lamps, suns: e.suns, reshaped: e.reshaped}, b.parts.Thaw()
	for _, slot := range e.slots {
		was, is := parts.At(int(slot)), s.committed.parts.At(int(slot))
		switch {
		case !was.moving && !is.moving:
			continue
		case budget.take(slot, &s.committed):
			parts.Set(int(slot), is)
		case was.generation != is.generation:
			parts.Set(int(slot), placed{})
		}
		few.slots = append(few.slots, slot)
	}
	if few.any() || len(b.justMoved) > 0 {
		r := b.build(contents{parts.Freeze(), s.committed.lamps, s.committed.suns}, few, -1)
		r.replaced = false // the job tells
		s.publish(r)
	}
}

// adopt waits for the job, and takes up its builder. It returns the edits that the builder lacks.
func (s *Scene) adopt() edits {
	j := s.job
	r := <-j.built
	r.relit = r.relit || j.builder.origin != s.builder.origin
	s.builder, s.job = j.builder, nil
	s.publish(r)
	slices.Sort(j.since.slots)
	j.since.slots = slices.Compact(j.since.slots)
	return j.since
}

// budget is what is left of the work that a commit does without going to the background.
type budget struct {
	builder   *builder
	left      int
	meshes    map[*mesh]bool // that are paid for
	materials map[*material]bool
}

func newBudget(b *builder) budget {
	return budget{b, quickWork, map[*mesh]bool{}, map[*material]bool{}}
}

// take deducts the cost of a slot's edit, and reports whether there was enough. A mover whose mesh and material are
// ready is free.
func (b *budget) take(slot uint32, now *contents) bool {
	// These take as long as a triangle does in a new tree.
	const pixels, blanks = 256, 32
	was, is := b.builder.parts.At(int(slot)), now.parts.At(int(slot))
	work := int(bit(!was.moving && !is.moving)) + len(b.builder.merged[slot])/blanks
	if is.shown && !b.meshes[is.mesh] {
		if s := b.builder.shapes[is.mesh]; s == nil || s.tree.length == 0 {
			work += is.Triangles()
		}
	}
	if is.shown && !b.materials[is.material] && b.builder.paints[is.material] == nil {
		for i, m := range is.material.maps() {
			if m.Image != nil && !(was.shown && was.material.maps()[i].Image == m.Image) {
				work += m.Image.Rect.Dx() * m.Image.Rect.Dy() / pixels
			}
		}
	}
	if work > b.left {
		return false
	}
	if b.left -= work; work > 0 && is.shown {
		b.meshes[is.mesh], b.materials[is.material] = true, true
	}
	return true
}

// clone returns a builder that shares nothing that either may change.
func (b *builder) clone() *builder {
	c, cells := *b, b.heap.Freeze()
	c.heap.List, c.heap.spans = cells.Thaw(), b.heap.spans.Clone()
	c.shapes, c.paints, c.pictures = cloneValues(b.shapes), cloneValues(b.paints), cloneValues(b.pictures)
	for _, s := range c.shapes {
		s.glows = cloneValues(s.glows)
	}
	for _, p := range c.paints {
		p.glows, p.pictures = maps.Clone(p.glows), slices.Clone(p.pictures)
		for i, picture := range p.pictures {
			p.pictures[i] = c.pictures[picture.pictureKey]
		}
	}
	for i := range c.tiers {
		c.tiers[i].slots, c.tiers[i].built = slices.Clone(b.tiers[i].slots), nil
	}
	c.seats, c.justMoved, c.merged = slices.Clone(b.seats), slices.Clone(b.justMoved), maps.Clone(b.merged)
	c.emitters.records, c.poses.slots = maps.Clone(b.emitters.records), maps.Clone(b.poses.slots)
	c.lampTree.order, c.lampTree.groups = slices.Clone(b.lampTree.order), slices.Clone(b.lampTree.groups)
	c.lampTree.leafOf = slices.Clone(b.lampTree.leafOf)
	return &c
}

func cloneValues[K comparable, V any](from map[K]*V) map[K]*V {
	to := make(map[K]*V, len(from))
	for key, value := range from {
		clone := *value
		to[key] = &clone
	}
	return to
}
