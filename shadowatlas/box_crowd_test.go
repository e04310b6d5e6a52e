package shadowatlas

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/gpu/aabb"
)

func TestACrowdOfBoxesMergesAsItsFewDistinctOnesDo(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	random := rand.New(rand.NewPCG(1, 2))
	var few, crowd []aabb.Box
	for range 3 * maxBoxes {
		corner := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(50)
		few = append(few, aabb.Box{Min: corner, Max: corner.Add(mgl32.Vec3{1, 1, 1})})
		crowd = append(crowd, slices.Repeat(few[len(few)-1:], 20)...)
	}
	var want, got boxSet
	want.fill(few)
	got.fill(crowd)
	require.Equal(t, want.whole, got.whole)
	require.Equal(t, want.boxes, got.boxes)
}
