package query

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sconce3d/sconce/gpu/aabb"
)

// tree is a BVH whose items can move.
type tree struct {
	*layout
	boxes []aabb.Box // by node
	// area is the surface area of all inner nodes, which predicts a walk's time. builtArea is what it was when the layout
	// was built.
	area, builtArea float64
	plain           bool                    // the layout is inOrder's
	better          *atomic.Pointer[layout] // is being built, unless it is nil
}

// newTree takes at least one item.
func newTree(items int, boxOf func(item int) aabb.Box) tree {
	t := tree{layout: inOrder(items)}
	t.boxes, t.plain = make([]aabb.Box, len(t.nodes)), items > mostChildren/2
	t.refit(boxOf)
	t.builtArea = t.area
	return t
}

func (t *tree) clone() tree {
	clone := *t
	clone.boxes = slices.Clone(t.boxes)
	return clone
}

func (t *tree) bounds() aabb.Box { return t.boxes[0] }

// refit moves every item.
func (t *tree) refit(boxOf func(item int) aabb.Box) {
	for item, leaf := range t.leaves {
		t.boxes[leaf] = boxOf(item)
	}
	t.area = 0
	for i := len(t.nodes) - 1; i >= 0; i-- {
		if t.nodes[i].count > 0 {
			t.boxes[i] = t.around(t.nodes[i])
			t.area += area(&t.boxes[i])
		}
	}
}

// move moves one item.
func (t *tree) move(item int, box aabb.Box) {
	for at := t.leaves[item]; t.boxes[at] != box; box = t.around(t.nodes[at]) {
		if t.nodes[at].count > 0 {
			t.area += area(&box) - area(&t.boxes[at])
		}
		t.boxes[at], at = box, t.nodes[at].parent // the root is its own parent, and ends this
	}
}

func (t *tree) around(n node) aabb.Box {
	children := t.boxes[n.first:][:n.count]
	box := children[0]
	for i := range children[1:] {
		grow(&box, &children[1+i])
	}
	return box
}

// quickBuild is as many items as are built in about a tenth of a millisecond.
const quickBuild = 128

// building lets one build run at a time, so that they leave the game and the renderer their cores.
var building sync.Mutex

// updateLayout rebuilds the layout once refitting has doubled its area: at once if it is small, and otherwise in the
// background.
func (t *tree) updateLayout() {
	switch {
	case t.better != nil:
		if l := t.better.Load(); l != nil {
			t.adopt(l)
		}
	case !t.plain && (t.area <= 2*t.builtArea || len(t.leaves) <= mostChildren/2):
	case len(t.leaves) <= quickBuild:
		t.adopt(bySurfaceArea(t.items(t.boxes)))
	default:
		better, l, boxes := new(atomic.Pointer[layout]), t.layout, slices.Clone(t.boxes)
		t.better = better
		go func() {
			building.Lock()
			defer building.Unlock()
			better.Store(bySurfaceArea(l.items(boxes)))
		}()
	}
}

func (t *tree) adopt(l *layout) {
	old := *t
	*t = tree{layout: l, boxes: make([]aabb.Box, len(l.nodes))}
	t.refit(func(item int) aabb.Box { return old.boxes[old.leaves[item]] })
	t.builtArea = t.area
}

// walk visits the items whose boxes a ray meets, the nearer ones first.
func (t *tree) walk(p *localRay, visit func(item int)) {
	t.updateLayout()
	t.descend(p, t.nodes[0], visit)
}

func (t *tree) descend(p *localRay, parent node, visit func(item int)) {
	var met [mostChildren]struct {
		distance float64
		node     int32
	}
	count := 0
	for child := parent.first; child < parent.first+parent.count; child++ {
		distance, ok := p.enter(&t.boxes[child])
		if !ok {
			continue
		}
		i := count
		for ; i > 0 && met[i-1].distance > distance; i-- {
			met[i] = met[i-1]
		}
		met[i].distance, met[i].node = distance, child
		count++
	}
	for i := 0; i < count && met[i].distance <= *p.limit; i++ {
		if child := t.nodes[met[i].node]; child.count > 0 {
			t.descend(p, child, visit)
		} else {
			visit(int(child.first))
		}
	}
}
