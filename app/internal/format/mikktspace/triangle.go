package mikktspace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// winding says which way round a triangle lays the image. It is 1 or -1, as a tangent's handedness, or one of these.
type winding int8

const (
	unwound   winding = 0 // its UVs have no area, so it takes the winding of the first fan to reach it
	collapsed winding = 2 // two of its corners are at one place, so it is in no fan
)

func (s *Space) findWindings() {
	m := &s.mesh
	s.windings = make([]winding, len(m.Indices)/3)
	for i := range s.windings {
		a, b, c := m.Indices[3*i], m.Indices[3*i+1], m.Indices[3*i+2]
		switch area := m.uvArea(a, b, c); {
		case m.Positions[a] == m.Positions[b] || m.Positions[b] == m.Positions[c] || m.Positions[c] == m.Positions[a]:
			s.windings[i] = collapsed
		case area < 0: // as V points down
			s.windings[i] = 1
		case area > 0:
			s.windings[i] = -1
		}
	}
}

// uvArea is twice a triangle's signed area on the image. It is the same from whichever corner it starts.
func (m *Mesh) uvArea(a, b, c uint32) float32 {
	for a > b || a > c {
		a, b, c = b, c, a
	}
	p, q, r := &m.UVs[a], &m.UVs[b], &m.UVs[c]
	return float32((q[0]-p[0])*(r[1]-p[1])) - float32((q[1]-p[1])*(r[0]-p[0])) // the conversions forbid a fused multiply-add
}

// tangent returns that of a fan, or zero.
func (m *Mesh) tangent(corners []uint32) mgl32.Vec3 {
	var sum vector
	for _, corner := range corners {
		a, b, c := m.Indices[corner], m.Indices[next(corner)], m.Indices[previous(corner)]
		area := m.uvArea(a, b, c)
		if area == 0 {
			continue
		}
		origin, normal := widen(&m.Positions[a]), widen(&m.Normals[a])
		ab, ac := widen(&m.Positions[b]).plus(origin, -1).across(normal), widen(&m.Positions[c]).plus(origin, -1).across(normal)
		alongU := vector{}.plus(ab, float64(m.UVs[c][1]-m.UVs[a][1])).plus(ac, float64(m.UVs[a][1]-m.UVs[b][1]))
		cos := ab.dot(ac) / math.Sqrt(ab.dot(ab)*ac.dot(ac))
		if weight := math.Acos(min(max(cos, -1), 1)) / math.Sqrt(alongU.dot(alongU)); weight < math.Inf(1) {
			sum = sum.plus(alongU, math.Copysign(weight, float64(area)))
		}
	}
	length := math.Sqrt(sum.dot(sum))
	if !(length > 0) {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(sum.x / length), float32(sum.y / length), float32(sum.z / length)}
}

// vector has fields, which stay in registers as an array does not.
type vector struct{ x, y, z float64 }

func widen(v *mgl32.Vec3) vector { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }

func (v vector) dot(w vector) float64 { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vector) plus(w vector, times float64) vector {
	return vector{v.x + w.x*times, v.y + w.y*times, v.z + w.z*times}
}

// across returns the part at right angles to a normal.
func (v vector) across(normal vector) vector { return v.plus(normal, -v.dot(normal)) }
