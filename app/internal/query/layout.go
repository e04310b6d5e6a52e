package query

import (
	"math/bits"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// layout is the shape of a tree, without its boxes. It never changes, so trees may share it.
type layout struct {
	nodes  []node  // the root first, and children after their parent
	leaves []int32 // by item
}

// node has count children from first on. With a count of 0 it is a leaf, and first is its item.
type node struct{ parent, first, count int32 }

// mostChildren is that of a bvh.Node, whose eight slots may hold two items each.
const mostChildren = 16

// inOrder groups items eight by eight as they come, which takes no time and is fair, as neighbours are mostly near.
func inOrder(items int) *layout {
	const width = 8
	sizes, total := []int{items}, items
	for size := items; size > 1 || len(sizes) == 1; {
		size = max((size+width-1)/width, 1)
		sizes, total = append(sizes, size), total+size
	}
	l := &layout{make([]node, total), make([]int32, items)}
	start := total - items
	for i := range l.leaves {
		l.leaves[i], l.nodes[start+i].first = int32(start+i), int32(i)
	}
	for level, size := range sizes[1:] {
		for i := range sizes[level] {
			parent := start - size + i/width
			l.nodes[start+i].parent, l.nodes[parent].first = int32(parent), int32(start+i/width*width)
			l.nodes[parent].count++
		}
		start -= size
	}
	return l
}

// bySurfaceArea builds a good layout. It reorders the items.
func bySurfaceArea(items []bvh.Item) *layout {
	built := bvh.Build(items, bvh.Options{ItemCost: 0.3, Thorough: true})
	l := &layout{make([]node, 1, len(items)+len(built.Nodes)), make([]int32, len(items))}
	var add func(at int32, from *bvh.Node)
	add = func(at int32, from *bvh.Node) {
		first, leaves, inner := int32(len(l.nodes)), bits.OnesCount16(uint16(from.Filled)), bits.OnesCount32(from.Filled>>16)
		l.nodes[at].first, l.nodes[at].count = first, int32(leaves+inner)
		for range inner {
			l.nodes = append(l.nodes, node{parent: at})
		}
		for _, item := range built.IDs[from.Items:][:leaves] {
			l.leaves[item], l.nodes = int32(len(l.nodes)), append(l.nodes, node{parent: at, first: int32(item)})
		}
		for i := range inner {
			add(first+int32(i), &built.Nodes[int(from.Children)+i])
		}
	}
	add(0, &built.Nodes[0])
	return l
}

// items lists the boxes of the leaves for the builder, which takes no empty one.
func (l *layout) items(boxes []aabb.Box) []bvh.Item {
	items := make([]bvh.Item, len(l.leaves))
	for i, leaf := range l.leaves {
		if items[i].ID = uint32(i); boxes[leaf].Finite() {
			items[i].Box = bvh.Box(boxes[leaf])
		}
	}
	return items
}
