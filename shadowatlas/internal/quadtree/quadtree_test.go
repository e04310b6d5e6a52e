package quadtree

import (
	"flag"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// The same cases every run, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestSquaresNeverOverlapAndFreedSpaceIsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 16
		rows := 2 * rapid.IntRange(1, 8).Draw(t, "rows")
		tree, usable := New(side, rows), image.Rect(0, 0, side, rows)
		var taken []image.Rectangle
		free := func(square image.Rectangle) bool {
			return square.In(usable) && !slices.ContainsFunc(taken, square.Overlaps)
		}
		for range 100 {
			if len(taken) > 0 && rapid.IntRange(0, 2).Draw(t, "give") == 0 {
				at := rapid.IntRange(0, len(taken)-1).Draw(t, "which")
				tree.Give(taken[at].Min.X, taken[at].Min.Y, taken[at].Dx())
				taken = slices.Delete(taken, at, at+1)
				continue
			}
			size := 1 << rapid.IntRange(0, 4).Draw(t, "size")
			x, y, ok := tree.Find(size)
			if !ok {
				for at := range side * side / size / size {
					corner := image.Pt(at%(side/size), at/(side/size)).Mul(size)
					require.False(t, free(image.Rect(0, 0, size, size).Add(corner)), "a free square was missed")
				}
				continue
			}
			square := image.Rect(x, y, x+size, y+size)
			require.True(t, free(square) && x%size == 0 && y%size == 0, "%v", square)
			tree.Take(x, y, size)
			taken = append(taken, square)
		}
		for _, square := range taken {
			tree.Give(square.Min.X, square.Min.Y, square.Dx())
		}
		require.Equal(t, New(side, rows).free[0], tree.free[0])
	})
}
