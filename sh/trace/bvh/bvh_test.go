package bvh

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
)

// below returns the items under a node, and checks that each slot's box holds its own.
func below(t *testing.T, tree Tree, index uint32, depth int, boxes []Box) (ids []uint32) {
	assert.LessOrEqual(t, depth, MaxDepth)
	node := tree.Nodes[index]
	for slot := range width {
		count := uint32(bits.OnesCount32(node.Filled >> (2 * slot) & 3))
		own := tree.IDs[node.Items:][:count]
		if node.Items += count; node.Filled>>(16+slot)&1 != 0 {
			own = below(t, tree, node.Children, depth+1, boxes)
			node.Children++
		}
		for _, id := range own {
			for axis := range 3 {
				plane := func(side int) float64 {
					return float64(node.Corner[axis]) + float64(node.Planes[axis][side][slot])*float64(node.Step(axis))
				}
				if plane(0) > float64(boxes[id].Min[axis]) || plane(1) < float64(boxes[id].Max[axis]) {
					t.Fatalf("item %d sticks out of node %d", id, index)
				}
			}
		}
		ids = append(ids, own...)
	}
	return ids
}

func TestTreesHoldEveryItemOnceAndAreShallow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	point := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()} }
	for name, boxOf := range map[string]func(i int) Box{
		"scattered":    func(int) Box { p := point().Mul(100); return Around(p, p.Add(point())) },
		"all the same": func(int) Box { return Around(mgl32.Vec3{5000, 0, 1}) },
		"ever larger":  func(i int) Box { return Around(mgl32.Vec3{}, point().Mul(float32(math.Pow(1.2, float64(i%300-150))))) },
	} {
		for _, count := range []int{1, 2, 3, 17, 300, 2 * forkAbove} {
			items, boxes := make([]Item, count), make([]Box, count)
			for i := range items {
				boxes[i] = boxOf(i)
				items[i] = Item{boxes[i], uint32(i)}
			}
			tree := Build(items, Options{ItemCost: 0.4, Thorough: count < 1000})
			ids, nodes := below(t, tree, 0, 1, boxes), slices.Clone(tree.Nodes)
			area := tree.Refit(boxes)
			assert.True(t, slices.Equal(nodes, tree.Nodes), "%s: the same boxes give the same nodes", name)
			random.Shuffle(count, func(i, j int) { boxes[i], boxes[j] = boxes[j], boxes[i] })
			if shuffled := tree.Refit(boxes); name == "scattered" && count >= 300 {
				assert.Greater(t, shuffled, 2*area)
			}
			assert.Equal(t, ids, below(t, tree, 0, 1, boxes), name)
			assert.Len(t, ids, count, name)
			slices.Sort(ids)
			assert.Len(t, slices.Compact(ids), count, name)
		}
	}
}
