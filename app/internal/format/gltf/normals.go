package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// unit returns a vector's direction, or zero and false if it has none.
func unit(v mgl32.Vec3) (mgl32.Vec3, bool) {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if !(length > 0 && length <= math.MaxFloat64) {
		return mgl32.Vec3{}, false
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}, true
}

// mendNormals gives normals unit length, which quantised ones lack. One of no length takes that of
// a triangle it belongs to. The normals are copied first, since other meshes may share them.
func mendNormals(m *asset.Mesh) {
	m.Normals = slices.Clone(m.Normals)
	allSound := true
	for i, normal := range m.Normals {
		var sound bool
		m.Normals[i], sound = unit(normal)
		allSound = allSound && sound
	}
	if allSound {
		return
	}
	if m.Topology == asset.Triangles {
		for corners := range slices.Chunk(m.Indices, 3) {
			a, b, c := m.Positions[corners[0]], m.Positions[corners[1]], m.Positions[corners[2]]
			for _, vertex := range corners {
				if m.Normals[vertex] == (mgl32.Vec3{}) {
					m.Normals[vertex], _ = unit(b.Sub(a).Cross(c.Sub(a)))
				}
			}
		}
	}
	for i, normal := range m.Normals {
		if normal == (mgl32.Vec3{}) {
			m.Normals[i] = mgl32.Vec3{0, 1, 0}
		}
	}
}

// mendTangents gives tangents unit length and a handedness of 1 or -1. One of no length, which
// exporters write where UVs have no area, takes some direction along the surface.
func mendTangents(m *asset.Mesh) {
	m.Tangents = slices.Clone(m.Tangents)
	for i, tangent := range m.Tangents {
		direction, sound := unit(tangent.Vec3())
		if !sound {
			direction = perpendicular(m.Normals[i])
		}
		m.Tangents[i] = direction.Vec4(1)
		if tangent[3] < 0 {
			m.Tangents[i][3] = -1
		}
	}
}

// perpendicular returns a direction at right angles to another.
func perpendicular(direction mgl32.Vec3) mgl32.Vec3 {
	other := mgl32.Vec3{1, 0, 0}
	if mgl32.Abs(direction[0]) > 0.5 {
		other = mgl32.Vec3{0, 1, 0}
	}
	return direction.Cross(other).Normalize()
}
