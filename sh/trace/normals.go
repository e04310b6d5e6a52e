package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// foldedNormals returns the vertices' normals under a transform, given the rows of its inverse.
// One that has no direction is 0.
func (m *mesh) foldedNormals(inverse [3]mgl32.Vec4) []uint32 {
	folded := make([]uint32, len(m.Normals))
	for i, n := range m.Normals {
		folded[i] = fold(inverse[0].Mul(n[0]).Add(inverse[1].Mul(n[1])).Add(inverse[2].Mul(n[2])).Vec3())
	}
	return folded
}

func (m *mesh) normalsOf(triangle int, folded []uint32) (r normalsRecord) {
	if len(folded) > 0 {
		corners := m.Indices[3*triangle:]
		r.Folded = [3]uint32{folded[corners[0]], folded[corners[1]], folded[corners[2]]}
		r.Present = bit(min(r.Folded[0], r.Folded[1], r.Folded[2]) != 0)
	}
	return r
}

// fold maps a direction onto an octahedron, as two unsigned 16-bit fractions that are never both 0.
func fold(n mgl32.Vec3) uint32 {
	sum := abs(n[0]) + abs(n[1]) + abs(n[2])
	if !(sum > 0 && finite(sum)) {
		return 0
	}
	x, y := float64(n[0]/sum), float64(n[1]/sum)
	if n[2] < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	return max(uint32((x+1)/2*math.MaxUint16+0.5)|uint32((y+1)/2*math.MaxUint16+0.5)<<16, 1)
}
