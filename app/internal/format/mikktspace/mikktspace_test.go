package mikktspace

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sconce3d/sconce/app/asset"
)

// flat is a mesh that faces +Z. Each vertex is x, y, u, v.
func flat(indices []uint32, vertices ...[4]float32) Mesh {
	m := Mesh{Indices: indices}
	for _, v := range vertices {
		m.Positions, m.Normals, m.UVs = append(m.Positions, mgl32.Vec3{v[0], v[1]}), append(m.Normals, mgl32.Vec3{2: 1}), append(m.UVs, mgl32.Vec2{v[2], v[3]})
	}
	return m
}

func sphere(segments int) Mesh {
	m := asset.Sphere(segments)
	return Mesh{m.Indices, m.Positions, m.Normals, m.UVs[0]}
}

func near(t *testing.T, want, got mgl32.Vec4) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-5)
}

func TestAMirroredImageSplitsItsSeam(t *testing.T) {
	s := New(flat([]uint32{0, 2, 1, 0, 1, 3}, [4]float32{0, 0, 0, 1}, [4]float32{0, 1, 0, 0}, [4]float32{1, 0, 1, 1}, [4]float32{-1, 0, 1, 1}))
	assert.Equal(t, []uint32{0, 1}, s.Splits)
	assert.Equal(t, []uint32{0, 2, 1, 4, 5, 3}, s.Indices)
	for corner, vertex := range s.Indices {
		near(t, []mgl32.Vec4{{1, 0, 0, 1}, {-1, 0, 0, -1}}[corner/3], s.Tangents[vertex])
	}
}

// Around the origin, +U is along X in a triangle of 90 degrees, and along (1, -1) in one of 45.
func corner() Mesh {
	return flat([]uint32{0, 1, 2, 0, 2, 3}, [4]float32{0, 0, 0, 0}, [4]float32{1, 0, 1, 0}, [4]float32{0, 1, 0, -1}, [4]float32{-50, 50, -7, 0})
}

var cornerTangent = mgl32.Vec3{2 + math.Sqrt2/2, -math.Sqrt2 / 2}.Normalize().Vec4(1)

func TestTrianglesCountByTheirAngleHoweverTheyAreIndexed(t *testing.T) {
	m := corner()
	s := New(m)
	assert.Empty(t, s.Splits)
	near(t, cornerTangent, s.Tangents[0])

	var loose Mesh
	for i, vertex := range m.Indices {
		loose = Mesh{append(loose.Indices, uint32(i)), append(loose.Positions, m.Positions[vertex]), append(loose.Normals, m.Normals[vertex]), append(loose.UVs, m.UVs[vertex])}
	}
	loose.Positions[3][0] = float32(math.Copysign(0, -1))
	near(t, cornerTangent, New(loose).Tangents[3])
}

func TestTrianglesThatShareNoEdgeStayApart(t *testing.T) {
	m := corner()
	m.Positions, m.Normals, m.UVs = append(m.Positions, mgl32.Vec3{0, 2}), append(m.Normals, m.Normals[0]), append(m.UVs, mgl32.Vec2{0, -2})
	m.Indices[4] = 4
	s := New(m)
	require.Equal(t, []uint32{0}, s.Splits)
	near(t, mgl32.Vec4{1, 0, 0, 1}, s.Tangents[0])
	near(t, mgl32.Vec3{1, -1}.Normalize().Vec4(1), s.Tangents[5])
}

func TestTrianglesWithNoAreaHaveNoSay(t *testing.T) {
	m := corner()
	m.UVs[3], m.Indices = mgl32.Vec2{0, -3}, append(m.Indices, 0, 0, 3, 1, 1, 1)
	s := New(m)
	assert.Empty(t, s.Splits)
	assert.Equal(t, []mgl32.Vec4{{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {}}, s.Tangents)
}

func TestASpheresTangentsRunAlongItsParallels(t *testing.T) {
	m := sphere(64)
	for i, tangent := range New(m).Tangents[:len(m.Normals)] {
		if normal := m.Normals[i]; mgl32.Abs(normal[1]) < 0.99 {
			assert.InDelta(t, 1, tangent.Vec3().Dot(mgl32.Vec3{0, 1, 0}.Cross(normal).Normalize()), 2e-3)
			assert.InDelta(t, 0, tangent.Vec3().Dot(normal), 1e-5)
			assert.EqualValues(t, 1, tangent[3])
		}
	}
}

func TestMorphEqualsStartingAfresh(t *testing.T) {
	m, morphed := sphere(12), sphere(12)
	moved := []uint32{30, 31, 57}
	for _, vertex := range moved {
		morphed.Positions[vertex] = morphed.Positions[vertex].Add(mgl32.Vec3{0.03, 0.05, 0})
	}
	s := New(m)
	got := slices.Clone(s.Tangents)
	work := s.Morph(morphed.Positions, morphed.Normals, moved, func(vertex uint32, tangent mgl32.Vec3) { got[vertex] = tangent.Vec4(got[vertex][3]) })
	assert.Equal(t, New(morphed).Tangents, got)
	assert.NotEqual(t, s.Tangents, got)
	assert.Less(t, work, len(m.Indices)/2)
}

func BenchmarkSphere(b *testing.B) {
	m := sphere(128)
	for b.Loop() {
		New(m)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(m.Indices)/3), "ns/triangle")
}
