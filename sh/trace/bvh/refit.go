package bvh

import "math/bits"

// Refit gives the tree's items other boxes, which are listed by ID, and keeps its shape. That takes a fraction of a
// build's time. It returns the sum of the nodes' areas, which grows as the shape suits the boxes less.
func (t *Tree) Refit(boxes []Box) float32 {
	_, area := t.refit(0, boxes)
	return area
}

func (t *Tree) refit(index uint32, items []Box) (whole Box, area float32) {
	node := &t.Nodes[index]
	child, ids := node.Children, t.IDs[node.Items:]
	var room [width]Box
	var boxes [width]*Box
	whole = Empty()
	for slot := range room {
		box := &room[slot]
		switch count := bits.OnesCount32(node.Filled >> (leafSize * slot) % (1 << leafSize)); {
		case node.Filled>>(16+slot)&1 != 0:
			var below float32
			*box, below = t.refit(child, items)
			child, area = child+1, area+below
		case count > 0:
			*box = items[ids[0]]
			box.Grow(&items[ids[count-1]])
			ids = ids[count:]
		default:
			continue
		}
		whole.Grow(box)
		boxes[slot] = box
	}
	node.quantise(&whole, &boxes)
	return whole, area + whole.Area()
}
