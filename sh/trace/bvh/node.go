package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Node has eight slots, each empty, or with a node, or with one or two items. Bit k of a slot's number
// says that it lies towards the high end of axis k, so the signs of a ray give an order from near to far.
type Node struct {
	Corner mgl32.Vec3
	// Filled has bits 2s and 2s+1 for the items of slot s, and bit 16+s if it has a node.
	Filled uint32
	// Children and Items are the indices of the first child node and the first item. The rest follow in the order of
	// their bits in Filled.
	Children, Items uint32
	// Steps has each axis's quantisation step for Planes, as the high 16 bits of a float32.
	Steps [4]uint16
	// Planes has each slot's box, in steps from Corner. The indices are axis, low or high side, and slot.
	Planes [3][2][width]uint8
}

// Step returns an axis's quantisation step.
func (n *Node) Step(axis int) float32 { return math.Float32frombits(uint32(n.Steps[axis]) << 16) }

// margin, in steps, is kept around every box, and is far more than a walk's rounding.
const margin = 1.0 / 64

// pack returns a node of children, and which of them is in each slot, or -1.
func pack(children []child) (node Node, slots [width]int) {
	whole := Empty()
	for i := range children {
		whole.Grow(&children[i].box)
	}
	slots = assign(children, whole.Centre())
	var boxes [width]*Box
	for slot, i := range slots {
		if i >= 0 {
			boxes[slot] = &children[i].box
		}
	}
	node.quantise(&whole, &boxes)
	for slot, i := range slots {
		switch {
		case i < 0:
		case children[i].leaf:
			node.Filled |= (1<<(children[i].end-children[i].first) - 1) << (leafSize * slot)
		default:
			node.Filled |= 1 << (16 + slot)
		}
	}
	return node, slots
}

// quantise stores the boxes of the slots that have one, all of which lie in the whole.
func (n *Node) quantise(whole *Box, boxes *[width]*Box) {
	for axis := range 3 {
		slack := max((whole.Max[axis]-whole.Min[axis])*(2*margin/255), 1e-20)
		n.Corner[axis] = math.Nextafter32(whole.Min[axis]-slack, -math.MaxFloat32)
		n.Steps[axis] = uint16(math.Float32bits((whole.Max[axis]-n.Corner[axis])/254.9)>>16) + 1
		corner, perStep := float64(n.Corner[axis]), 1/float64(n.Step(axis))
		for slot, box := range boxes {
			if box != nil {
				n.Planes[axis][0][slot] = uint8(max((float64(box.Min[axis])-corner)*perStep-margin, 0))
				n.Planes[axis][1][slot] = uint8(min((float64(box.Max[axis])-corner)*perStep+margin+1, 255))
			}
		}
	}
}

// assign gives each child the slot whose corner it is nearest to, as far as swaps can tell.
func assign(children []child, centre mgl32.Vec3) (slots [width]int) {
	var fit [width][width]float32 // by child, then slot; leaves and empty slots have no preference
	for i := range children {
		if children[i].leaf {
			continue
		}
		offset := children[i].box.Centre().Sub(centre)
		for slot := range width {
			fit[i][slot] = offset[0]*float32(slot&1) + offset[1]*float32(slot>>1&1) + offset[2]*float32(slot>>2)
		}
	}
	slots = [width]int{0, 1, 2, 3, 4, 5, 6, 7}
	for round, swapped := 0, true; swapped && round < width; round++ {
		swapped = false
		for a := range width {
			for b := range a {
				if i, j := slots[a], slots[b]; fit[i][b]+fit[j][a] > fit[i][a]+fit[j][b] {
					slots[a], slots[b], swapped = j, i, true
				}
			}
		}
	}
	for slot, i := range slots {
		if i >= len(children) {
			slots[slot] = -1
		}
	}
	return slots
}
