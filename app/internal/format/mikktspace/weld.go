package mikktspace

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/sconce3d/sconce/gpu/yield"
)

// weld returns the first vertex that equals each. Its own table is several times as fast as a map.
func weld(m *Mesh) []uint32 {
	welded, size := make([]uint32, len(m.Positions)), bits.Len(uint(2*len(m.Positions)))
	table := make([]uint32, 1<<size) // vertices, counted from 1
	seed := rand.Uint64()            // so that no file can make all its vertices collide
	for i := range welded {
		yield.Every(i)
		p, n, uv := &m.Positions[i], &m.Normals[i], &m.UVs[i]
		hash := seed
		for _, x := range [...]float32{p[0], p[1], p[2], n[0], n[1], n[2], uv[0], uv[1]} {
			if x == 0 {
				x = 0 // and not -0
			}
			high, low := bits.Mul64(hash^uint64(math.Float32bits(x)), 0x9e3779b97f4a7c15)
			hash = high ^ low
		}
		slot := int(hash >> (64 - size))
		for ; table[slot] != 0; slot = (slot + 1) & (len(table) - 1) {
			if k := table[slot] - 1; m.Positions[k] == *p && m.Normals[k] == *n && m.UVs[k] == *uv {
				break
			}
		}
		if table[slot] == 0 {
			table[slot] = uint32(i + 1)
		}
		welded[i] = table[slot] - 1
	}
	return welded
}
