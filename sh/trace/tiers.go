package trace

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/yield"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// A ray walks up to six trees, which are rebuilt the less often the larger they are.
type tierID uint8

const (
	noTier       tierID = iota
	mergedTier          // the triangles of still instances, in the world's space
	stillTier           // still instances that share their mesh, or that emit
	restingTier         // instances that came or moved since those two were built, but not lately
	recentTier          // those that just did
	glassTier           // still instances of glass, which are in no other tier
	newGlassTier        // those that came or moved since that was built
	tierCount
)

type tier struct {
	cells span // its nodes, and then its items
	slots []uint32
	box   bvh.Box // around its instances, as they were planted
	left  int     // how many of them have gone elsewhere

	// A tier of movers keeps its last tree, the slots that it was built for, and its area then.
	tree  bvh.Tree
	built []uint32
	area  float32
}

// A tree of movers is refitted until its nodes' area has grown by this factor.
const mostRefitted = 1.1

// treeFor returns a tree of the boxes of its slots.
func (t *tier) treeFor(boxes []bvh.Box, movers bool) bvh.Tree {
	if len(boxes) > 0 && slices.Equal(t.built, t.slots) && t.tree.Refit(boxes) <= mostRefitted*t.area {
		return t.tree
	}
	items := make([]bvh.Item, len(boxes))
	for i := range items {
		items[i] = bvh.Item{Box: boxes[i], ID: uint32(i)}
	}
	tree := bvh.Build(items, instanceOptions)
	if movers && len(boxes) > 0 {
		t.tree, t.built, t.area = tree, append(t.built[:0], t.slots...), tree.Refit(boxes)
	}
	return tree
}

var (
	triangleOptions = bvh.Options{ItemCost: 0.4, Thorough: true}
	instanceOptions = bvh.Options{ItemCost: 4}
)

// storeTree stores a tree's nodes, with room after them for its items, and returns the items' address.
func storeTree[T facet | instanceRecord](h *heap, in *span, tree bvh.Tree) (first uint32) {
	if h.free(in); len(tree.IDs) == 0 {
		return 0
	}
	var mark uint32
	if reflect.TypeFor[T]() == reflect.TypeFor[instanceRecord]() {
		mark = ofInstances
	}
	nodeCells := uint32(len(tree.Nodes)) * cellsOf[bvh.Node]()
	*in = h.take(int(nodeCells) + len(tree.IDs)*int(cellsOf[T]()))
	for i, node := range tree.Nodes {
		node.Children, node.Items = in.at+node.Children*cellsOf[bvh.Node](), (in.at+nodeCells+node.Items*cellsOf[T]())|mark
		write(h, in.at+uint32(i)*cellsOf[bvh.Node](), node)
	}
	return in.at + nodeCells
}

// merge builds the merged tier, and returns the number of its triangles.
func (b *builder) merge(slots []uint32) int {
	count := 0
	for _, slot := range slots {
		count += b.parts.At(int(slot)).Triangles()
	}
	items, records, owners := make([]bvh.Item, 0, count), make([]facet, 0, count), make([]uint32, 0, count)
	for _, slot := range slots {
		part := b.parts.At(int(slot))
		look, corners := b.storeLook(&part)
		b.seats[slot].tier = mergedTier
		normals := part.mesh.foldedNormals(part.transform.inverseRows(mgl32.Vec3{}))
		for i := range part.Triangles() {
			yield.Every(i)
			if c, ok := part.corners(i, b.origin); ok {
				items = append(items, bvh.Item{Box: bvh.Around(c[:]...), ID: uint32(len(records))})
				records = append(records, facet{triangleRecord{A: c[0], B: c[1], C: c[2], Index: uint32(i), Look: look, Corners: corners}, part.mesh.normalsOf(i, normals)})
				owners = append(owners, slot)
			}
		}
	}
	b.merged = make(map[uint32][]uint32, len(slots))
	tree := bvh.Build(items, triangleOptions)
	at := storeTree[facet](&b.heap, &b.tiers[mergedTier].cells, tree)
	for _, id := range tree.IDs {
		write(&b.heap, at, records[id])
		b.merged[owners[id]] = append(b.merged[owners[id]], at)
		at += cellsOf[facet]()
	}
	return count
}

// plant builds a tier of instances.
func (b *builder) plant(id tierID, slots []uint32) {
	t := &b.tiers[id]
	t.slots, t.left, t.box = slots, 0, bvh.Empty()
	movers := id == recentTier || id == newGlassTier
	if movers {
		slices.Sort(slots) // so that the same ones are seen to be
	}
	boxes, records := make([]bvh.Box, len(slots)), make([]instanceRecord, len(slots))
	for i, slot := range slots {
		part := b.parts.At(int(slot))
		boxes[i] = part.box(b.origin)
		t.box.Grow(&boxes[i])
		r := &records[i]
		r.Rows, r.Root = part.transform.inverseRows(part.centre(b.origin)), b.treeOf(part.mesh)
		r.Traits = b.emitters.records[slot].cells.at<<traitShift | part.traits()
		if part.moving && b.seats[slot].changed == b.serial {
			r.Traits, b.justMoved = r.Traits|traitMoving, append(b.justMoved, slot)
		}
		r.Look, r.Corners = b.storeLook(&part)
	}
	tree := t.treeFor(boxes, movers)
	at := storeTree[instanceRecord](&b.heap, &t.cells, tree)
	for _, i := range tree.IDs {
		write(&b.heap, at, records[i])
		b.seats[slots[i]].tier, b.seats[slots[i]].record = id, at
		at += cellsOf[instanceRecord]()
	}
}

// amend puts instances that have just come or moved in the recent tier, and lets its old ones rest.
func (b *builder) amend(arrived []uint32) {
	const lately = 2 // commits
	var idle, recent, glass []uint32
	for _, slot := range arrived {
		part := b.parts.At(int(slot))
		if part.material.emits() {
			b.addEmitter(slot, &part)
		}
		if part.material.glazed() {
			glass = append(glass, slot)
		} else {
			recent = append(recent, slot)
		}
	}
	if len(glass) > 0 || b.tiers[newGlassTier].left > 0 {
		b.plant(newGlassTier, append(b.members(newGlassTier), glass...))
	}
	for _, slot := range b.members(recentTier) {
		if b.serial-b.seats[slot].changed > lately {
			idle = append(idle, slot)
		} else {
			recent = append(recent, slot)
		}
	}
	if resting := &b.tiers[restingTier]; len(idle) > max(mostIdle, len(recent)) || 2*resting.left > len(resting.slots) {
		b.plant(restingTier, append(b.members(restingTier), idle...))
		idle = nil
	}
	b.plant(recentTier, append(recent, idle...))
}

// clearMoved marks the instances that moved in the last commit as at rest.
func (b *builder) clearMoved() {
	for _, slot := range b.justMoved {
		at := b.seats[slot].record
		b.heap.setWord(at, unsafe.Offsetof(instanceRecord{}.Traits), read[instanceRecord](&b.heap.View, at).Traits&^traitMoving)
	}
	b.justMoved = b.justMoved[:0]
}

// members returns the instances that are still in a tier, which has to be planted again afterwards.
func (b *builder) members(id tierID) []uint32 {
	return slices.DeleteFunc(b.tiers[id].slots, func(slot uint32) bool { return b.seats[slot].tier != id })
}

// joinRoots puts copies of the tiers' roots side by side, where a walk takes them for a node's children.
func (b *builder) joinRoots() {
	var roots []bvh.Node
	b.glassRoots, b.glassBox = 0, bvh.Empty()
	for id, t := range b.tiers {
		if t.cells.length > 0 {
			if tierID(id) >= glassTier {
				b.glassRoots |= 1 << len(roots)
				b.glassBox.Grow(&t.box)
			}
			roots = append(roots, read[bvh.Node](&b.heap.View, t.cells.at))
		}
	}
	if b.glassRoots == 0 {
		b.glassBox = bvh.Box{}
	}
	store(&b.heap, &b.roots, roots...)
}
