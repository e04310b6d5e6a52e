package atlas

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPlacesAreAlignedApartAndWasteLessThanALayer(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	square := func(p Place) image.Rectangle { return image.Rect(p.X, p.Y, p.X+p.Side, p.Y+p.Side) }
	for range 200 {
		sizes := make([]image.Point, 1+r.IntN(20))
		for i := range sizes {
			most := 1 << r.IntN(9)
			sizes[i] = image.Pt(1+r.IntN(most), 1+r.IntN(most))
		}
		places, side, layers := pack(sizes)
		area := 0
		for i, p := range places {
			longer := max(sizes[i].X, sizes[i].Y)
			require.True(t, longer <= p.Side && p.Side < 2*longer, "%v holds %v", p, sizes[i])
			require.True(t, p.X%p.Side == 0 && p.Y%p.Side == 0, "%v is aligned", p)
			require.True(t, square(p).In(image.Rect(0, 0, side, side)) && p.Layer < layers, "%v is inside", p)
			for _, q := range places[:i] {
				require.False(t, p.Layer == q.Layer && square(p).Overlaps(square(q)), "%v overlaps %v", p, q)
			}
			area += p.Side * p.Side
		}
		require.Less(t, (layers-1)*side*side, area)
	}
}
