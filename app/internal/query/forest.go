package query

import (
	"slices"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// forest holds things in a few trees, each several times the size of the next.
type forest struct {
	tiers   []*tier
	waiting tier // has no tree yet
}

type tier struct {
	tree   tree
	things []*Thing // by item, and nil for those that have gone
	gone   int
}

func (t *tier) add(thing *Thing) {
	thing.tier, thing.item, t.things = t, len(t.things), append(t.things, thing)
}

// move adds a thing, or follows its box.
func (f *forest) move(thing *Thing) {
	if thing.tier == nil {
		f.waiting.add(thing)
	} else if thing.tier != &f.waiting {
		thing.tier.tree.move(thing.item, thing.bounds())
	}
}

func (t *tier) remove(thing *Thing) {
	if t.tree.layout != nil {
		t.tree.move(thing.item, aabb.Empty())
	}
	t.things[thing.item], thing.tier = nil, nil
	t.gone++
}

// settle puts the waiting things in a tree, with those of the tiers that are too small or too empty to keep.
func (f *forest) settle() {
	const ratio = 4
	for i, t := range slices.Backward(f.tiers) {
		if left := len(t.things) - t.gone; left < t.gone || left <= ratio*len(f.waiting.things) {
			f.waiting.things, f.tiers = append(f.waiting.things, t.things...), slices.Delete(f.tiers, i, i+1)
		}
	}
	if len(f.waiting.things) == 0 {
		return
	}
	t := &tier{things: make([]*Thing, 0, len(f.waiting.things))}
	for _, thing := range f.waiting.things {
		if thing != nil {
			t.add(thing)
		}
	}
	if f.waiting = (tier{}); len(t.things) > 0 {
		t.tree, f.tiers = newTree(len(t.things), func(i int) aabb.Box { return t.things[i].bounds() }), append(f.tiers, t)
	}
}
