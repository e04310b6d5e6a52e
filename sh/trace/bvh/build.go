// Package bvh builds trees of boxes with eight children a node, after Ylitie, Karras and Laine,
// "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs", 2017: a binary tree is
// collapsed in the cheapest way, and each child's box is stored in six bytes.
package bvh

import (
	"math/bits"
	"sync"

	"github.com/sconce3d/sconce/gpu/yield"
)

const (
	// MaxDepth is the greatest depth of a tree, and so bounds a traversal's stack.
	MaxDepth = 12
	width    = 8
	// leafSize is how many items a slot has bits for.
	leafSize = 2
	// forkAbove is the number of items that pays for a goroutine.
	forkAbove = 1 << 14
	// deepest bounds the binary tree, which outliers at ever greater distances would make a list.
	deepest = 64
)

// Item is a primitive to put in a tree: its bounding box, and the caller's ID for it.
type Item struct {
	Box Box
	ID  uint32
}

// Options tune a build.
type Options struct {
	// ItemCost is the cost of testing an item, relative to testing a node.
	ItemCost float32
	// Thorough tries to split along every axis, not only the longest, and never just down the middle.
	Thorough bool
}

// Tree is the outcome of a build. The root comes first.
type Tree struct {
	Nodes []Node
	// IDs are those of the items, in the order that nodes count them.
	IDs []uint32
}

// Build makes a tree of items, whose boxes are finite. It reorders them.
// The same items give the same tree.
func Build(items []Item, options Options) Tree {
	if len(items) == 0 {
		return Tree{}
	}
	b := builder{Options: options, items: items, forks: make([]fork, len(items))}
	b.Nodes, b.IDs = make([]Node, 1, len(items)/6+1), make([]uint32, 0, len(items))
	root, _ := b.divide(0, len(items), 0)
	b.emit(0, root, MaxDepth)
	return b.Tree
}

type builder struct {
	Options
	Tree
	items []Item
	forks []fork // each at the index where its second half starts
}

// yieldAbove is how many items take long enough to divide for a browser to want its thread back.
const yieldAbove = 256

// branch is a run of items, and where it is split: nowhere, if middle is 0.
type branch struct{ first, middle, end int32 }

// fork is a node of the binary tree.
type fork struct {
	box         Box
	left, right int32 // the middles of its halves
	// shares[n-1] is how many of n slots go to the left half, or 0 if the fork is best kept in one.
	shares [width]uint8
	leaf   bool
}

// costs[n-1] is the least cost of a branch that may take n slots of a node.
type costs [width]float32

func (b *builder) divide(first, end, depth int) (branch, costs) {
	var c costs
	if end-first == 1 {
		cost := b.items[first].Box.Area() * b.ItemCost
		for i := range c {
			c[i] = cost
		}
		return branch{int32(first), 0, int32(end)}, c
	}
	if end-first > yieldAbove {
		yield.IfDue()
	}
	middle := (first + end) / 2
	if depth < deepest {
		middle = first + split(b.items[first:end], b.Thorough)
	}
	var left, right branch
	var leftCosts, rightCosts costs
	if end-first > forkAbove {
		left, leftCosts, right, rightCosts = b.divideBoth(first, middle, end, depth+1)
	} else {
		left, leftCosts = b.divide(first, middle, depth+1)
		right, rightCosts = b.divide(middle, end, depth+1)
	}
	f := &b.forks[middle]
	f.box, f.left, f.right = *b.boxOf(left), left.middle, right.middle
	f.box.Grow(b.boxOf(right))
	for n := 1; n < width; n++ {
		for k := range n {
			if cost := leftCosts[k] + rightCosts[n-1-k]; k == 0 || cost < c[n] {
				c[n], f.shares[n] = cost, uint8(k+1)
			}
		}
	}
	area := f.box.Area()
	c[0] = area + c[width-1]
	if asLeaf := area * b.ItemCost * float32(end-first); end-first <= leafSize && asLeaf <= c[0] {
		c[0], f.leaf = asLeaf, true
	}
	for n := 1; n < width-1; n++ {
		if c[0] < c[n] {
			c[n], f.shares[n] = c[0], 0
		}
	}
	return branch{int32(first), int32(middle), int32(end)}, c
}

func (b *builder) divideBoth(first, middle, end, depth int) (left branch, leftCosts costs, right branch, rightCosts costs) {
	var both sync.WaitGroup
	both.Go(func() { left, leftCosts = b.divide(first, middle, depth) })
	right, rightCosts = b.divide(middle, end, depth)
	both.Wait()
	return left, leftCosts, right, rightCosts
}

func (b *builder) boxOf(of branch) *Box {
	if of.middle == 0 {
		return &b.items[of.first].Box
	}
	return &b.forks[of.middle].box
}

// child is a branch that takes one slot.
type child struct {
	branch
	box  Box
	leaf bool
}

// spread appends the children into which a branch is best cut, given a number of slots.
func (b *builder) spread(children []child, of branch, slots int) []child {
	f := &b.forks[of.middle]
	share := int(f.shares[slots-1])
	if share == 0 {
		return append(children, child{of, *b.boxOf(of), of.middle == 0 || f.leaf})
	}
	children = b.spread(children, branch{of.first, f.left, of.middle}, share)
	return b.spread(children, branch{of.middle, f.right, of.end}, slots-share)
}

// chop appends children of equal length, which makes the shallowest tree.
func (b *builder) chop(children []child, of branch) []child {
	length := (of.end - of.first + width - 1) / width
	for first := of.first; first < of.end; first += length {
		c := child{branch: branch{first, 0, min(first+length, of.end)}, box: Empty()}
		for i := c.first; i < c.end; i++ {
			c.box.Grow(&b.items[i].Box)
		}
		c.leaf = c.end-c.first == 1
		children = append(children, c)
	}
	return children
}

// emit fills a node, and all below it in no more than a number of levels.
func (b *builder) emit(index int, of branch, levels int) {
	var room [width]child
	var children []child
	if of.middle == 0 || bits.Len32(uint32(of.end-of.first)) > 3*(levels-1) {
		children = b.chop(room[:0], of)
	} else {
		children = b.spread(room[:0], of, width)
	}
	node, slots := pack(children)
	node.Children, node.Items = uint32(len(b.Nodes)), uint32(len(b.IDs))
	for _, i := range slots {
		switch {
		case i < 0:
		case children[i].leaf:
			for _, item := range b.items[children[i].first:children[i].end] {
				b.IDs = append(b.IDs, item.ID)
			}
		default:
			b.Nodes = append(b.Nodes, Node{})
		}
	}
	b.Nodes[index] = node
	next := int(node.Children)
	for _, i := range slots {
		if i >= 0 && !children[i].leaf {
			b.emit(next, children[i].branch, levels-1)
			next++
		}
	}
}
