package world

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/decalfx/decalfxgpu"
	"github.com/sconce3d/sconce/gpu/aabb"
)

func TestACrowdOfChangesIsCoveredByFewThatStayNearThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var given []decalfxgpu.Change
	for range 2000 {
		corner := mgl32.Vec3{160 * random.Float32(), 0, 160 * random.Float32()}
		given = append(given, decalfxgpu.Change{Bounds: aabb.Box{Min: corner, Max: corner.Add(mgl32.Vec3{1, 1, 1})}, Layers: 1 << random.IntN(8), Reaches: 1 << random.IntN(8)})
	}
	joined := coarsened(slices.Clone(given))
	require.LessOrEqual(t, len(joined), mostChanges)
	for _, change := range given {
		require.True(t, slices.ContainsFunc(joined, func(c decalfxgpu.Change) bool {
			return c.Bounds.Union(change.Bounds) == c.Bounds && c.Layers&change.Layers != 0 && c.Reaches&change.Reaches != 0 && c.Bounds.Size().Len() < 16
		}), "%v", change)
	}
}
