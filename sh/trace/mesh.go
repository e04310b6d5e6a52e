package trace

import (
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// Mesh is a list of triangles, whose front is where their corners run anticlockwise.
// A triangle with a corner that is not finite is left out.
type Mesh struct {
	Positions []mgl32.Vec3
	Indices   []uint32
	// Normals, nil or as long as Positions, are for trace_shading. Without them triangles are flat.
	Normals []mgl32.Vec3
	// UVs are two sets of texture coordinates, each nil or as long as Positions.
	UVs [2][]mgl32.Vec2
	// Colors, nil or as long as Positions, multiply the material's colour and alpha.
	Colors []mgl32.Vec4
}

// mesh is a Mesh in a scene. Snapshots share it.
type mesh struct {
	Mesh
	// The mesh lies within half of centre, along each axis. With no corner that counts, half is not near.
	centre, half mgl32.Vec3
	digest       func() digest
	users        int // only the scene's goroutine looks
}

// AddMesh adds a mesh. The scene keeps its slices, which must not change afterwards.
func (s *Scene) AddMesh(source Mesh) (MeshID, error) {
	count := len(source.Positions)
	if len(source.Indices) == 0 || len(source.Indices)%3 != 0 {
		return MeshID{}, fmt.Errorf("trace: a mesh has %d indices, and needs a positive multiple of 3", len(source.Indices))
	}
	if last := slices.Max(source.Indices); int(last) >= count {
		return MeshID{}, fmt.Errorf("trace: index %d is past a mesh's %d positions", last, count)
	}
	names := [...]string{"UVs[0]", "UVs[1]", "Colors", "Normals"}
	for i, length := range [...]int{len(source.UVs[0]), len(source.UVs[1]), len(source.Colors), len(source.Normals)} {
		if length != 0 && length != count {
			return MeshID{}, fmt.Errorf("trace: a mesh has %d %s for %d positions", length, names[i], count)
		}
	}
	m, bounds := &mesh{Mesh: source}, bvh.Empty()
	m.digest = sync.OnceValue(m.hash)
	for _, index := range source.Indices {
		if p := source.Positions[index]; near(p) {
			bounds.Grow(&bvh.Box{Min: p, Max: p})
		}
	}
	m.centre = bounds.Centre()
	for i, middle := range m.centre {
		m.half[i] = max(bounds.Max[i]-middle, middle-bounds.Min[i])
	}
	return MeshID{s.meshes.add(m)}, nil
}

// RemoveMesh removes a mesh that no instance has.
func (s *Scene) RemoveMesh(id MeshID) error {
	m := s.meshes.get(id.handle)
	switch {
	case m == nil:
		return ErrStaleHandle
	case (*m).users > 0:
		return ErrInUse
	}
	s.edits.meshes = append(s.edits.meshes, *m)
	s.meshes.remove(id.handle)
	return nil
}

func (m *mesh) triangles() int { return len(m.Indices) / 3 }

// triangle returns the corners of a triangle, and whether it counts.
func (m *mesh) triangle(index int) (corners [3]mgl32.Vec3, ok bool) {
	for i := range corners {
		corners[i] = m.Positions[m.Indices[3*index+i]]
	}
	return corners, near(corners[0]) && near(corners[1]) && near(corners[2])
}

// near reports whether a point is finite, and not beyond the farthest.
func near(p mgl32.Vec3) bool {
	return p[0]*p[0]+p[1]*p[1]+p[2]*p[2] < farthest*farthest
}
