package table

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/decalfx"
)

const (
	// leafSize is a list short enough that one more split would cost what it saves.
	leafSize = 8
	// sampleSize is enough boxes to choose a split by.
	sampleSize = 16
	// copies bounds the tree's memory: the lists hold no more entries than this for each projector.
	copies = 16
	// maxDepth bounds a walk, where sizes or distances span many powers of two.
	maxDepth = 40
	// slack is how far a moving projector goes before the tree is built again, as a share of its size.
	slack = 1.0 / 8
	// mostSlack is how far its box in the tree may reach beyond it, once it has shrunk.
	mostSlack = 4 * slack

	leafAxis  = 0
	indexBits = 15
	paintsBit = 1 << decalfx.LayerCount
)

// tree is a k-d tree whose leaves list, in order, every projector that touches them. So a point walks to
// one leaf, with no stack and no sorting.
//
// A node is an axis from 1, a position on it, and the nodes below and from that position. A leaf is leafAxis,
// nothing, and a range of words. Both count from the root's row.
type tree struct {
	// The nodes were built for boxes. Those of moving projectors are loose, so the nodes serve for some frames.
	boxes, nextBoxes, exact []box

	tags    []uint32 // each projector's entry
	stack   []uint32 // the lists of the nodes being built
	nodes   []Row
	entries []uint32
}

type box struct{ low, high mgl32.Vec3 }

// follow takes the projectors' boxes and tags, and reports whether the nodes still list each wherever it reaches.
func (t *tree) follow(projectors []decalfx.Projector) (valid bool) {
	same := len(t.nodes) > 0 && len(projectors) == len(t.exact)
	if !same {
		t.exact, t.tags = append(t.exact[:0], make([]box, len(projectors))...), append(t.tags[:0], make([]uint32, len(projectors))...)
	}
	valid, t.nextBoxes = same, slices.Grow(t.nextBoxes[:0], len(projectors))[:len(projectors)]
	for i := range projectors {
		p, exact, next := &projectors[i], &t.exact[i], &t.nextBoxes[i]
		bounds, tag := p.Bounds(), uint32(i)|(uint32(p.Layers)|flag(p.Paint != decalfx.Paint{}, paintsBit))<<indexBits
		valid, t.tags[i] = valid && tag == t.tags[i], tag
		moved := false
		for axis := range 3 {
			// A shader walks the tree with a rounded position.
			pad := 1e-6 * max(-bounds.Min[axis], bounds.Max[axis])
			low, high := bounds.Min[axis]-pad, bounds.Max[axis]+pad
			if valid {
				listed, most := &t.boxes[i], mostSlack*(high-low)
				valid = listed.low[axis] <= low && low-most <= listed.low[axis] && high <= listed.high[axis] && listed.high[axis] <= high+most
			}
			moved = moved || low != exact.low[axis] || high != exact.high[axis]
			exact.low[axis], exact.high[axis] = low, high
		}
		loose := slack * float32(flag(same && moved, 1))
		for axis := range 3 {
			by := loose * (exact.high[axis] - exact.low[axis])
			next.low[axis], next.high[axis] = exact.low[axis]-by, exact.high[axis]+by
		}
	}
	return valid
}

func (t *tree) appendTo(rows []Row, projectors []decalfx.Projector) []Row {
	if !t.follow(projectors) {
		t.boxes, t.nextBoxes, t.stack, t.nodes, t.entries = t.nextBoxes, t.boxes, t.stack[:0], t.nodes[:0], t.entries[:0]
		for i := range projectors {
			t.stack = append(t.stack, uint32(i))
		}
		const far = math.MaxFloat32
		t.build(t.stack, box{mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}}, copies*len(projectors), 0)
	}

	firstWord := uint32(4 * len(t.nodes))
	for _, node := range t.nodes {
		if node[0] == leafAxis {
			node[2], node[3] = node[2]+firstWord, node[3]+firstWord
		}
		rows = append(rows, node)
	}
	for i := 0; i < len(t.entries); i += 4 {
		var row Row
		copy(row[:], t.entries[i:])
		rows = append(rows, row)
	}
	return rows
}

// build adds the node of a cell, whose leaves may hold budget entries in all.
func (t *tree) build(list []uint32, cell box, budget, depth int) (node uint32) {
	node = uint32(len(t.nodes))
	t.nodes = append(t.nodes, Row{})
	var s split
	if len(list) > leafSize && depth < maxDepth {
		s = t.bestSplit(list, cell)
	}
	// A split that leaves most projectors on both sides gains little.
	if both := s.below + s.above; both == 0 || both > budget || 5*both > 8*len(list) {
		start := len(t.entries)
		for _, i := range list {
			t.entries = append(t.entries, t.tags[i])
		}
		t.nodes[node] = Row{leafAxis, 0, uint32(start), uint32(len(t.entries))}
		return node
	}

	top := len(t.stack)
	for _, i := range list {
		if t.boxes[i].low[s.axis] < s.at {
			t.stack = append(t.stack, i)
		}
	}
	for _, i := range list {
		if t.boxes[i].high[s.axis] >= s.at {
			t.stack = append(t.stack, i)
		}
	}
	lists, lower, upper := t.stack[top:], cell, cell
	lower.high[s.axis], upper.low[s.axis] = s.at, s.at
	share := int(int64(budget) * int64(s.below) / int64(len(lists)))
	below := t.build(lists[:s.below], lower, share, depth+1)
	above := t.build(lists[s.below:], upper, budget-share, depth+1)
	t.stack = t.stack[:top]
	t.nodes[node] = Row{uint32(s.axis + 1), math.Float32bits(s.at), below, above}
	return node
}

type split struct {
	axis         int
	at           float32
	below, above int // how many projectors reach each side
}

// bestSplit tries each axis at the mean of the boxes' middles, and takes the one that cuts fewest.
// It judges a long list by a sample.
func (t *tree) bestSplit(list []uint32, cell box) (best split) {
	stride := max(len(list)/sampleSize, 1)
	for axis := range 3 {
		var sum, count float64
		for k := 0; k < len(list); k += stride {
			b := &t.boxes[list[k]]
			sum += float64(max(b.low[axis], cell.low[axis]) + min(b.high[axis], cell.high[axis]))
			count += 2
		}
		if s := t.count(list, stride, axis, float32(sum/count)); axis == 0 || s.below+s.above < best.below+best.above {
			best = s
		}
	}
	return t.count(list, 1, best.axis, best.at)
}

func (t *tree) count(list []uint32, stride, axis int, at float32) split {
	var below, above uint32
	for k := 0; k < len(list); k += stride {
		b := &t.boxes[list[k]]
		below += flag(b.low[axis] < at, 1)
		above += flag(b.high[axis] >= at, 1)
	}
	return split{axis, at, int(below), int(above)}
}
