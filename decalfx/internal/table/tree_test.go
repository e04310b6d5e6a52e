package table

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx"
)

// walk returns the projectors in a point's leaf.
func walk(rows []Row, point mgl32.Vec3) (list []int) {
	node := rows[0]
	for node[0] != leafAxis {
		node = rows[node[2+flag(point[node[0]-1] >= math.Float32frombits(node[1]), 1)]]
	}
	for word := node[2]; word < node[3]; word++ {
		list = append(list, int(rows[word/4][word%4]&(1<<indexBits-1)))
	}
	return list
}

func TestLeavesAreCompleteOrderedAndShort(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func() mgl32.Vec3 { return mgl32.Vec3{r.Float32(), r.Float32(), r.Float32()} }
	// A crowded room, another far away, and a few projectors around everything.
	var projectors []decalfx.Projector
	for i := range 2000 {
		centre, half := random().Mul(40), random().Add(mgl32.Vec3{0.1, 0.1, 0.1})
		if i%10 == 0 {
			centre[0] -= 1e5
		}
		if i%500 == 1 {
			half = half.Mul(1e7)
		}
		projectors = append(projectors, decalfx.Projector{WorldFromShape: mgl32.Translate3D(centre.Elem()).Mul4(mgl32.Scale3D(half.Elem())), Layers: 1})
	}
	var tree tree
	rows := tree.appendTo(nil, projectors)
	require.LessOrEqual(t, len(tree.entries), copies*len(projectors))

	listed := 0
	for i := range projectors {
		point := projectors[i].Bounds().Max
		list := walk(rows, point)
		listed += len(list)
		require.True(t, slices.IsSorted(list))
		for j, b := range tree.boxes {
			inside := true
			for axis := range 3 {
				inside = inside && b.low[axis] <= point[axis] && point[axis] <= b.high[axis]
			}
			if inside {
				require.Contains(t, list, j)
			}
		}
	}
	require.Less(t, listed/len(projectors), 16, "a point visits few of the projectors")
}

func TestATreeThatIsKeptListsMovingProjectors(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	projectors := make([]decalfx.Projector, 200)
	for i := range projectors {
		projectors[i] = decalfx.Projector{WorldFromShape: mgl32.Translate3D(30*r.Float32(), 0, 30*r.Float32()), Layers: 1}
	}
	var tree tree
	var last []Row
	const steps = 100
	kept := 0
	for step := range steps {
		for i := 0; i < len(projectors); i += 2 {
			projectors[i].WorldFromShape[12] += 0.05 * r.Float32()
		}
		if step%40 == 39 {
			projectors[1].Layers <<= 1
		}
		rows := tree.appendTo(nil, projectors)
		if slices.Equal(rows, last) {
			kept++
		}
		last = rows
		require.Contains(t, tree.entries, 1|uint32(projectors[1].Layers)<<indexBits)
		for i := range projectors {
			bounds := projectors[i].Bounds()
			low, high := bounds.Min, bounds.Max
			require.Contains(t, walk(rows, low), i)
			require.Contains(t, walk(rows, high), i)
		}
	}
	require.Greater(t, kept, steps/2)
}
