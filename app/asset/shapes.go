package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Quad returns a square of side 1 about the origin that faces +Z. An image lies upright on it.
func Quad() *Mesh {
	mesh := &Mesh{}
	mesh.addFace(mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0})
	return mesh
}

// Cube returns a cube of side 1 about the origin. An image covers each face.
func Cube() *Mesh {
	mesh := &Mesh{}
	x, y, z := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	for _, face := range [][2]mgl32.Vec3{{x, y}, {x.Mul(-1), y}, {z, y}, {z.Mul(-1), y}, {x, z}, {x, z.Mul(-1)}} {
		mesh.addFace(face[0].Cross(face[1]).Mul(0.5), face[0], face[1])
	}
	return mesh
}

func (m *Mesh) addFace(centre, right, up mgl32.Vec3) {
	first := uint32(len(m.Positions))
	for _, uv := range []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		m.addVertex(centre.Add(right.Mul(uv[0]-0.5)).Add(up.Mul(0.5-uv[1])), right.Cross(up), uv)
	}
	m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
}

func (m *Mesh) addVertex(position, normal mgl32.Vec3, uv mgl32.Vec2) {
	m.Positions, m.Normals, m.UVs[0] = append(m.Positions, position), append(m.Normals, normal), append(m.UVs[0], uv)
}

// Sphere returns a sphere of diameter 1 about the origin, with that many sides around its equator.
func Sphere(sides int) *Mesh {
	return lathe(sides, arc(max(sides/2, 2), 0, 0.5, -math.Pi/2, math.Pi/2))
}

// Torus returns a ring of diameter 1 around the Y axis. Its tube has a diameter of thickness.
func Torus(sides int, thickness float32) *Mesh {
	return lathe(sides, arc(max(sides/2, 3), (1-thickness)/2, thickness/2, -math.Pi, math.Pi))
}

// Cylinder returns a closed cylinder of diameter 1 and height 1 about the origin, along the Y axis.
func Cylinder(sides int) *Mesh {
	return lathe(sides,
		[]profilePoint{{0, -0.5, 0, -1}, {0.5, -0.5, 0, -1}},
		[]profilePoint{{0.5, -0.5, 1, 0}, {0.5, 0.5, 1, 0}},
		[]profilePoint{{0.5, 0.5, 0, 1}, {0, 0.5, 0, 1}})
}

type profilePoint struct{ radius, y, normalRadius, normalY float32 }

func arc(steps int, centre, radius float32, from, to float64) []profilePoint {
	points := make([]profilePoint, steps+1)
	for i := range points {
		sin, cos := sinCos(from + (to-from)*float64(i)/float64(steps))
		points[i] = profilePoint{centre + radius*cos, radius * sin, cos, sin}
	}
	return points
}

// lathe turns smooth strips of points, each listed from the bottom up, around the Y axis.
func lathe(sides int, strips ...[]profilePoint) *Mesh {
	const onAxis = 1e-6
	sides = max(sides, 3)
	mesh := &Mesh{}
	for _, strip := range strips {
		for row, p := range strip {
			for side := range sides + 1 {
				sin, cos := sinCos(2 * math.Pi * float64(side%sides) / float64(sides))
				here := uint32(len(mesh.Positions))
				mesh.addVertex(mgl32.Vec3{p.radius * sin, p.y, p.radius * cos}, mgl32.Vec3{p.normalRadius * sin, p.normalY, p.normalRadius * cos},
					mgl32.Vec2{float32(side) / float32(sides), 1 - float32(row)/float32(len(strip)-1)})
				if row == 0 || side == sides {
					continue
				}
				below := here - uint32(sides+1)
				if strip[row-1].radius > onAxis {
					mesh.Indices = append(mesh.Indices, below, below+1, here+1)
				}
				if p.radius > onAxis {
					mesh.Indices = append(mesh.Indices, below, here+1, here)
				}
			}
		}
	}
	return mesh
}

func sinCos(radians float64) (sin, cos float32) {
	s, c := math.Sincos(radians)
	return float32(s), float32(c)
}
