// Package mikktspace works out the tangents with which most normal maps are baked. The method is Morten
// Mikkelsen's, from "Simulation of Wrinkled Surfaces Revisited" (2008).
//
// Vertices with the same position, normal and UV count as one, however they are indexed. Around each, the triangles
// that share an edge and lay the image the same way round form a fan. A fan's tangent is the mean of its triangles'
// directions of +U, each flattened onto the normal's plane and weighted by its angle there. A vertex that is in
// several fans, as on the seam of a mirrored image, is split.
package mikktspace

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/gpu/yield"
)

// Mesh is triangles, whose indices are valid. Its normals have unit length, and its UVs start at an image's top left.
type Mesh struct {
	Indices            []uint32
	Positions, Normals []mgl32.Vec3
	UVs                []mgl32.Vec2
}

// Space is the tangent space of a mesh.
type Space struct {
	// Splits are the vertices to copy to the end of the mesh's lists, and Indices take those in.
	Splits, Indices []uint32
	// Tangents are as in glTF, with the handedness last. One is zero where the UVs give no direction.
	Tangents []mgl32.Vec4

	mesh     Mesh
	welded   []uint32 // the first vertex that equals each
	corners  lists    // of each of those
	fans     lists    // of corners
	fanOf    []uint32 // by corner
	windings []winding
}

const none = ^uint32(0)

// New works out a mesh's tangents. It keeps the mesh, and does not change it.
func New(m Mesh) *Space {
	s := &Space{mesh: m, welded: weld(&m), Indices: slices.Clone(m.Indices)}
	s.findWindings()
	s.findCorners()
	s.findFans()
	tangents := make([]mgl32.Vec4, s.fans.len())
	parallel.Ranges(len(tangents), func(first, end int) {
		for fan := first; fan < end; fan++ {
			yield.Every(fan)
			corners := s.fans.at(uint32(fan))
			tangents[fan] = m.tangent(corners).Vec4(float32(s.windings[corners[0]/3]))
		}
	})
	s.split(tangents)
	return s
}

// split gives each fan vertices of its own.
func (s *Space) split(tangents []mgl32.Vec4) {
	type use struct{ fan, vertex uint32 }
	latest := slices.Repeat([]use{{fan: none}}, len(s.mesh.Positions))
	s.Tangents = make([]mgl32.Vec4, len(latest))
	for fan, tangent := range tangents {
		for _, corner := range s.fans.at(uint32(fan)) {
			vertex := s.mesh.Indices[corner]
			switch u := &latest[vertex]; u.fan {
			case uint32(fan):
			case none:
				*u, s.Tangents[vertex] = use{uint32(fan), vertex}, tangent
			default:
				*u = use{uint32(fan), uint32(len(s.Tangents))}
				s.Tangents, s.Splits = append(s.Tangents, tangent), append(s.Splits, vertex)
			}
			s.Indices[corner] = latest[vertex].vertex
		}
	}
}

// Morph finds the tangents of the mesh with other positions and normals, which differ only at some of its own
// vertices. It yields each split vertex whose tangent may change, once, and returns how many corners it looked at.
func (s *Space) Morph(positions, normals []mgl32.Vec3, moved []uint32, yield func(vertex uint32, tangent mgl32.Vec3)) (work int) {
	var fans, vertices []uint32
	welded := make([]uint32, len(moved))
	for i, vertex := range moved {
		welded[i] = s.welded[vertex]
	}
	for _, vertex := range distinct(welded) {
		for _, corner := range s.corners.at(vertex) {
			fans = append(fans, s.fanOf[corner/3*3:][:3]...)
		}
	}
	work = len(fans)
	morphed := Mesh{s.mesh.Indices, positions, normals, s.mesh.UVs}
	for _, fan := range distinct(fans) {
		if fan == none {
			break
		}
		corners := s.fans.at(fan)
		vertices, work = vertices[:0], work+len(corners)
		for _, corner := range corners {
			vertices = append(vertices, s.Indices[corner])
		}
		tangent := morphed.tangent(corners)
		for _, vertex := range distinct(vertices) {
			yield(vertex, tangent)
		}
	}
	return work
}

func distinct(list []uint32) []uint32 {
	slices.Sort(list)
	return slices.Compact(list)
}
