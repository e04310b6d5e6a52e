package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Entering an instance costs a ray as much as several nodes do, and holds up the rays that run beside it. So instances of
// shared meshes are copied into the merged tree, as far as [mostCopied] allows. Those go first that most rays would enter
// for each triangle copied, such as a wall that is a stretched cube.

// ranks is one more than the highest rank.
const ranks = 1 << 11

// mergeable reports whether a part could be in the merged tree.
func (p *placed) mergeable() bool {
	return p.shown && !p.moving && !p.material.glazed() && !p.material.emits()
}

// copyRank returns the area of a part's box, and that over its triangles as a rank, with eight steps to a doubling.
func (p *placed) copyRank() (area float32, rank uint32) {
	box := p.box(mgl32.Vec3{})
	area = box.Area()
	return area, math.Float32bits(area/float32(max(p.Triangles(), 1))) >> 20 % ranks
}

// leastCopiedRank returns the rank from which instances of shared meshes are merged.
func (b *builder) leastCopiedRank() uint32 {
	var triangles [ranks]int
	var areas [ranks]float64
	var whole float64
	for _, part := range b.parts.All() {
		if part.mergeable() && b.shapes[part.mesh].users > 1 {
			area, rank := part.copyRank()
			triangles[rank], areas[rank], whole = triangles[rank]+part.Triangles(), areas[rank]+float64(area), whole+float64(area)
		}
	}
	least, room, spared := uint32(ranks), mostCopied, 0.0
	for ; least > 0 && triangles[least-1] <= room; least-- {
		room, spared = room-triangles[least-1], spared+areas[least-1]
	}
	// A few trees of a forest would only give rays a second tree to walk.
	if spared < whole/8 {
		return ranks
	}
	return least
}

// merges reports whether a part goes into the merged tree.
func (b *builder) merges(part *placed, leastRank uint32) bool {
	switch {
	case !part.mergeable():
		return false
	case b.shapes[part.mesh].users == 1:
		return true
	case leastRank == ranks:
		return false
	}
	_, rank := part.copyRank()
	return rank >= leastRank
}
