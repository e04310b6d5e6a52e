package span

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSpansNeverOverlapAndBecomeWholeAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var a Allocator
	var taken []Span
	var used [4000]bool
	for step := 0; step < 5000 || len(taken) > 0; step++ {
		taking := step < 5000 && random.IntN(100) >= len(taken)
		var part Span
		if taking {
			part = a.Take(1 + random.IntN(40))
			taken = append(taken, part)
		} else {
			i := random.IntN(len(taken))
			part = taken[i]
			taken = slices.Delete(taken, i, i+1)
			a.Free(part)
		}
		require.LessOrEqual(t, part.End(), len(used), "freed space is reused")
		for i := part.First; i < part.End(); i++ {
			require.NotEqual(t, taking, used[i])
			used[i] = taking
		}
	}
	require.Zero(t, a.End())
	require.Empty(t, a.gaps)
}
