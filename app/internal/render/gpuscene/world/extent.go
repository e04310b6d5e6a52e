package world

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/shared"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// extent is a list of boxes that keeps the box around them. A change costs the logarithm of their number.
type extent struct {
	slots shared.Slots[struct{}]
	// A binary tree: the root is at 1, each node is around those at twice its index and the next, and
	// the second half is the list.
	nodes []asset.Box
}

// add returns the slot of a new, empty box.
func (e *extent) add() int {
	slot := e.slots.Add(struct{}{})
	if slot == len(e.nodes)/2 {
		e.double()
	}
	return slot
}

func (e *extent) double() {
	list := e.nodes[len(e.nodes)/2:]
	e.nodes = make([]asset.Box, max(2, 2*len(e.nodes)))
	half := len(e.nodes) / 2
	for i := half + copy(e.nodes[half:], list); i < len(e.nodes); i++ {
		e.nodes[i] = aabb.Empty()
	}
	for i := half - 1; i > 0; i-- {
		e.nodes[i] = e.nodes[2*i].Union(e.nodes[2*i+1])
	}
}

func (e *extent) get(slot int) asset.Box { return e.nodes[len(e.nodes)/2+slot] }

// set takes a box that is finite or empty.
func (e *extent) set(slot int, box asset.Box) {
	for i := len(e.nodes)/2 + slot; i > 0 && e.nodes[i] != box; i /= 2 {
		e.nodes[i] = box
		box = box.Union(e.nodes[i^1])
	}
}

func (e *extent) remove(slot int) {
	e.set(slot, aabb.Empty())
	e.slots.Remove(slot)
}

func (e *extent) whole() asset.Box {
	if len(e.nodes) == 0 {
		return aabb.Empty()
	}
	return e.nodes[1]
}
