// Package atlas keeps the pictures of all billboards in one texture array, so that billboards with
// different pictures can be sorted among each other and drawn at once.
//
// Each picture is enlarged to a square whose side is a power of two, so that its smaller levels mix
// with no neighbour's. Texels are premultiplied, so that the colour under clear ones never shows.
package atlas

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

// A Place is a square of texels in a layer.
type Place struct {
	X, Y, Side, Layer int
}

// pack places pictures of the given sizes in layers as wide as the widest. Largest first along a
// Z-order curve, every square is aligned to its side, and only the last layer has a gap.
func pack(sizes []image.Point) (places []Place, side, layers int) {
	places, side = make([]Place, len(sizes)), 1
	order := make([]*Place, len(sizes))
	for i, size := range sizes {
		places[i].Side = 1 << bits.Len(uint(max(size.X, size.Y)-1))
		order[i], side = &places[i], max(side, places[i].Side)
	}
	slices.SortStableFunc(order, func(a, b *Place) int { return cmp.Compare(b.Side, a.Side) })
	layers, used := 1, 0
	for _, p := range order {
		if used == side*side {
			layers, used = layers+1, 0
		}
		for bit := range bits.Len(uint(side)) {
			p.X |= used >> (2 * bit) & 1 << bit
			p.Y |= used >> (2*bit + 1) & 1 << bit
		}
		p.Layer, used = layers-1, used+p.Side*p.Side
	}
	return places, side, layers
}
