// Package tracetest makes seeded scenes and rays, and traces them by brute force.
package tracetest

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace"
)

// Must returns the value of a call that cannot fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Random draws the same things for the same seed.
type Random struct{ *rand.Rand }

// Seeded returns a new generator.
func Seeded(seed uint64) Random { return Random{rand.New(rand.NewPCG(seed, 0))} }

// Point returns a point with each coordinate within a distance of 0.
func (r Random) Point(reach float32) mgl32.Vec3 {
	return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}.Mul(reach)
}

// Direction returns a unit vector.
func (r Random) Direction() mgl32.Vec3 {
	return mgl32.Vec3{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.Normalize()
}

// Color returns a colour that is not black.
func (r Random) Color() mgl32.Vec3 { return r.Point(0.45).Add(mgl32.Vec3{0.5, 0.5, 0.5}) }

// Transform returns one that turns, stretches and perhaps mirrors, to within 4 m of a point.
func (r Random) Transform(around mgl32.Vec3) mgl32.Mat4 {
	scale := r.Color().Add(mgl32.Vec3{0.3, 0.3, 0.3})
	scale[0] *= float32(1 - 2*r.IntN(2))
	return mgl32.Translate3D(around.Add(r.Point(4)).Elem()).Mul4(mgl32.HomogRotate3D(7*r.Float32(), r.Direction())).Mul4(mgl32.Scale3D(scale.Elem()))
}

// Soup returns loose triangles, with or without UVs and colours.
func (r Random) Soup(triangles int) (m trace.Mesh) {
	painted, middle := r.IntN(3) > 0, r.Point(1)
	for range triangles {
		centre := middle.Add(r.Point(1.5))
		for range 3 {
			m.Indices, m.Positions = append(m.Indices, uint32(len(m.Positions))), append(m.Positions, centre.Add(r.Point(1)))
			if painted {
				m.UVs[0], m.UVs[1] = append(m.UVs[0], r.Point(2).Vec2()), append(m.UVs[1], r.Point(2).Vec2())
				m.Colors = append(m.Colors, r.Color().Vec4(0.7+0.3*r.Float32()))
			}
		}
	}
	return m
}

// Material returns one with any of the features.
func (r Random) Material() trace.Material {
	m := trace.Material{
		Color: r.Color().Vec4(1), ColorMap: r.textureMap(), Coat: r.Float32() / 10, EmissionMap: r.textureMap(),
		Unlit: r.IntN(8) == 0, DoubleSided: r.IntN(3) == 0, NoShadow: r.IntN(5) == 0,
	}
	if r.IntN(4) == 0 {
		m.Emission = r.Color().Mul(10)
	}
	if r.IntN(3) == 0 {
		m.AlphaCutoff = 0.4
	}
	return m
}

func (r Random) textureMap() trace.Map {
	if r.IntN(3) == 0 {
		return trace.Map{}
	}
	picture := image.NewNRGBA(image.Rect(0, 0, 1+r.IntN(5), 1+r.IntN(5)))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(r.Uint32())
	}
	return trace.Map{
		Image: picture, UVSet: r.IntN(2), WrapU: trace.Wrap(r.IntN(3)), WrapV: trace.Wrap(r.IntN(3)),
		Transform: mgl32.Translate2D(r.Float32(), r.Float32()).Mul3(mgl32.HomogRotate2D(r.Float32())),
	}
}

// Ball returns a closed sphere of radius 1 that faces out, with 4 times rings squared triangles.
func Ball(rings int) (m trace.Mesh) {
	around := 2 * rings
	for ring := range rings + 1 {
		radius, height := math.Sincos(math.Pi * float64(ring) / float64(rings))
		if ring == rings {
			radius = 0
		}
		for i := range around {
			x, z := math.Sincos(2 * math.Pi * float64(i) / float64(around))
			m.Positions = append(m.Positions, mgl32.Vec3{float32(x * radius), float32(height), float32(z * radius)})
			if a, b := uint32(ring*around+i), uint32(ring*around+(i+1)%around); ring < rings {
				m.Indices = append(m.Indices, a, a+uint32(around), b, b, a+uint32(around), b+uint32(around))
			}
		}
	}
	return m
}

// Square returns the square from -1 to 1 in x and y, which faces +z. Its UVs run from 0 to 1 along them.
func Square() trace.Mesh {
	return trace.Mesh{
		Positions: []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
		UVs: [2][]mgl32.Vec2{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
	}
}

// Put adds a mesh, a material and a still instance of them.
func Put(scene *trace.Scene, mesh trace.Mesh, material trace.Material, transform mgl32.Mat4) trace.InstanceID {
	return Must(scene.Add(trace.Instance{Mesh: Must(scene.AddMesh(mesh)), Material: Must(scene.AddMaterial(material)), Transform: transform}))
}

// Committed commits a scene, and returns its snapshot.
func Committed(scene *trace.Scene) *trace.Snapshot {
	scene.Commit(true)
	return scene.Snapshot()
}
