package geometry

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/asset"
)

// Solid reports whether each connected part of a valid mesh is closed and faces outwards, so that from
// outside its front faces hide all of its back faces. Corners at one position count as one.
func Solid(mesh *asset.Mesh) bool {
	if mesh.Topology != asset.Triangles || !closed(mesh) {
		return false
	}
	parts := weld(mesh.Positions)
	for i := 0; i < len(mesh.Indices); i += 3 {
		first := parts.find(mesh.Indices[i])
		parts[parts.find(mesh.Indices[i+1])] = first
		parts[parts.find(mesh.Indices[i+2])] = first
	}
	volumes := make([]float64, len(parts))
	for i := 0; i < len(mesh.Indices); i += 3 {
		part := parts.find(mesh.Indices[i])
		corner := func(k int) mgl64.Vec3 {
			p := mesh.Positions[mesh.Indices[i+k]].Sub(mesh.Positions[part])
			return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
		}
		volumes[part] += corner(0).Cross(corner(1)).Dot(corner(2))
	}
	for _, volume := range volumes {
		if !(volume >= 0) {
			return false
		}
	}
	return true
}

// closed reports whether each edge is walked as often one way as the other. It sums a hash whose sign
// turns with the edge, and so needs no table.
func closed(mesh *asset.Mesh) bool {
	edge := func(from, to uint64) uint64 { return from*(to>>32) - to*(from>>32) }
	var sum uint64
	for i := 0; i < len(mesh.Indices); i += 3 {
		a, b, c := hash(&mesh.Positions[mesh.Indices[i]]), hash(&mesh.Positions[mesh.Indices[i+1]]), hash(&mesh.Positions[mesh.Indices[i+2]])
		sum += edge(a, b) + edge(b, c) + edge(c, a)
	}
	return sum == 0
}

func hash(p *mgl32.Vec3) (h uint64) {
	for _, v := range p {
		if v == 0 {
			v = 0 // and not -0
		}
		high, low := bits.Mul64(h^uint64(math.Float32bits(v))^0x9e3779b97f4a7c15, 0xd1342543de82ef95)
		h = high ^ low
	}
	return h
}

// sets has, for each vertex, another of its set, or itself if it stands for the set.
type sets []uint32

func (s sets) find(i uint32) uint32 {
	for ; s[i] != i; i = s[i] {
		s[i] = s[s[i]]
	}
	return i
}

// weld returns a set for each position.
func weld(positions []mgl32.Vec3) sets {
	s := make(sets, len(positions))
	table := make([]uint32, 2<<bits.Len(uint(len(positions)))) // a vertex plus one
	mask := uint64(len(table) - 1)
	for i := range positions {
		at := hash(&positions[i]) & mask
		for table[at] != 0 && positions[table[at]-1] != positions[i] {
			at = (at + 1) & mask
		}
		if table[at] == 0 {
			table[at] = uint32(i + 1)
		}
		s[i] = table[at] - 1
	}
	return s
}
