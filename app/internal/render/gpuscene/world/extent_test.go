package world

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/gpu/aabb"
)

func TestAnExtentEqualsAScanAfterAnyEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var e extent
	var slots []int
	var boxes []asset.Box
	require.Equal(t, aabb.Empty(), e.whole())
	for step := range 4000 {
		// The list grows, and then empties, twice.
		if growing := step%2000 < 800; len(slots) == 0 || (random.IntN(4) > 0) == growing {
			corner := mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}
			box, slot := asset.Box{Min: corner, Max: corner.Add(mgl32.Vec3{1, 1, 1})}, e.add()
			require.Equal(t, aabb.Empty(), e.get(slot))
			e.set(slot, box)
			slots, boxes = append(slots, slot), append(boxes, box)
		} else {
			i, last := random.IntN(len(slots)), len(slots)-1
			require.Equal(t, boxes[i], e.get(slots[i]))
			e.remove(slots[i])
			slots[i], boxes[i] = slots[last], boxes[last]
			slots, boxes = slots[:last], boxes[:last]
		}
		require.Equal(t, around(boxes), e.whole(), "step %d", step)
	}
}

func around(boxes []asset.Box) asset.Box {
	whole := aabb.Empty()
	for _, box := range boxes {
		whole = whole.Union(box)
	}
	return whole
}
