// Package quadtree hands out squares whose sides are powers of two, each aligned to its side.
package quadtree

import "math/bits"

// Tree is a square of cells, of which the top rows may be used.
type Tree struct {
	side int
	// free holds the side of the largest free square under each node, level by level. It is stale
	// under a node that is taken or wholly free.
	free []uint16
}

// New returns a free tree. Its side is a power of two.
func New(side, rows int) *Tree {
	t := &Tree{side: side, free: make([]uint16, (4*side*side-1)/3)}
	t.free[0] = uint16(side)
	step := rows & -rows
	for y := rows; y < side; y += step {
		for x := 0; x < side; x += step {
			t.Take(x, y, step)
		}
	}
	return t
}

// Find returns a free square. It prefers the tightest place, which keeps large ones whole.
func (t *Tree) Find(side int) (x, y int, ok bool) {
	if int(t.free[0]) < side {
		return 0, 0, false
	}
	for node, span := 0, t.side; int(t.free[node]) < span; {
		best := -1
		for child := 4*node + 1; child <= 4*node+4; child++ {
			if int(t.free[child]) >= side && (best < 0 || t.free[child] < t.free[best]) {
				best = child
			}
		}
		corner := best - 4*node - 1
		node, span = best, span/2
		x, y = x+corner&1*span, y+corner>>1*span
	}
	return x, y, true
}

// Take marks a free square as used.
func (t *Tree) Take(x, y, side int) { t.set(x, y, side, 0) }

// Give frees a square that was taken.
func (t *Tree) Give(x, y, side int) { t.set(x, y, side, uint16(side)) }

func (t *Tree) set(x, y, side int, free uint16) {
	node := 0
	for span := t.side; span > side; span /= 2 {
		if int(t.free[node]) == span {
			for child := 4*node + 1; child <= 4*node+4; child++ {
				t.free[child] = uint16(span / 2)
			}
		}
		bit := bits.TrailingZeros(uint(span / 2))
		node = 4*node + 1 + x>>bit&1 + y>>bit&1*2
	}
	t.free[node] = free
	for span := uint16(side); node > 0; span *= 2 {
		node = (node - 1) / 4
		c := t.free[4*node+1:][:4]
		if t.free[node] = max(c[0], c[1], c[2], c[3]); min(c[0], c[1], c[2], c[3]) == span {
			t.free[node] = 2 * span
		}
	}
}
