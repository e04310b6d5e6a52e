package instancing

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/gpu/span"
)

// Mesh is indexed geometry, of any topology.
type Mesh struct {
	// Streams has the same number of vertices for each of [Config.VertexStrides].
	Streams [][]byte
	// Indices count from this mesh's first vertex.
	Indices []uint32
	// Bounds is in the mesh's own space, and must include any displacement by the vertex shader.
	Bounds aabb.Box
}

// MeshID names a mesh of a scene. The zero value names none.
type MeshID struct{ ref }

// Range is where a mesh lies in the shared buffers, in the types that DrawIndexed takes.
// It changes only when [Scene.UpdateMesh] changes the mesh's size.
type Range struct {
	FirstIndex, IndexCount uint32
	BaseVertex             int32
	VertexCount            uint32
}

type mesh struct {
	vertices, indices span.Span
	users             int      // instances, and levels of LODs
	unsent            [][]byte // the streams, then the indices; nil once flushed
	written           uint64   // the flush, from 1, after which the host last writes it; 0 for none
}

// box mirrors Bounds in instancinggpu's box.wgsl.
type box struct {
	centre   mgl32.Vec3
	_        float32
	halfSize mgl32.Vec3
	_        float32
}

// AddMesh places a mesh in the shared buffers. It keeps a copy of the data until the next flush.
func (s *Scene) AddMesh(m Mesh) (MeshID, error) {
	count, bounds, err := s.checkMesh(m)
	if err != nil {
		return MeshID{}, err
	}
	id := MeshID{s.meshes.add(mesh{vertices: s.vertices.Take(count), indices: s.indices.Take(len(m.Indices))})}
	s.bounds.resize(len(s.meshes.entries))
	s.fillMesh(id, m, bounds)
	return id, nil
}

// UpdateMesh replaces a mesh's data, for all its instances and LODs. If the number of vertices is the same, their
// previous positions are kept for motion vectors. It keeps a copy of the data until the next flush.
func (s *Scene) UpdateMesh(id MeshID, to Mesh) error {
	m := s.meshes.find(id.ref)
	if m == nil {
		return ErrStaleHandle
	}
	count, bounds, err := s.checkMesh(to)
	if err != nil {
		return err
	}
	if count != m.vertices.Count {
		s.vertices.Free(m.vertices)
		m.vertices, s.batches.meshesMoved = s.vertices.Take(count), true
		s.motion.meshes = slices.DeleteFunc(s.motion.meshes, func(other MeshID) bool { return other == id })
	} else if frame := s.flushes + 1; m.unsent == nil && m.written != frame && s.strides[0] >= positionBytes {
		m.written, s.motion.meshes = frame, append(s.motion.meshes, id)
	}
	if len(to.Indices) != m.indices.Count {
		s.indices.Free(m.indices)
		m.indices, s.batches.meshesMoved = s.indices.Take(len(to.Indices)), true
	}
	s.fillMesh(id, to, bounds)
	return nil
}

func (s *Scene) fillMesh(id MeshID, from Mesh, bounds box) {
	m := s.meshes.at(id.index)
	if m.unsent == nil {
		s.unsent = append(s.unsent, id)
	}
	m.unsent = nil
	for _, stream := range from.Streams {
		m.unsent = append(m.unsent, slices.Clone(stream))
	}
	m.unsent = append(m.unsent, bytesOf(slices.Clone(from.Indices)))
	s.bounds.set(int(id.index), bounds)
}

func (s *Scene) checkMesh(m Mesh) (vertices int, bounds box, err error) {
	if vertices, err = s.countVertices(m); err != nil {
		return 0, bounds, err
	}
	if vertices > maxElements-s.vertices.End() || len(m.Indices) > maxElements-s.indices.End() {
		return 0, bounds, fmt.Errorf("%w: more than %d vertices or indices in all", ErrTooLarge, maxElements)
	}
	bounds, err = newBox(m.Bounds)
	return vertices, bounds, err
}

func (s *Scene) countVertices(m Mesh) (int, error) {
	if len(m.Streams) != len(s.strides) {
		return 0, fmt.Errorf("%w: %d streams, where the scene has %d", ErrInvalidMesh, len(m.Streams), len(s.strides))
	}
	count := len(m.Streams[0]) / s.strides[0]
	for i, stream := range m.Streams {
		if len(stream) != count*s.strides[i] {
			return 0, fmt.Errorf("%w: stream %d has %d bytes, not %d vertices of %d", ErrInvalidMesh, i, len(stream), count, s.strides[i])
		}
	}
	if len(m.Indices) == 0 {
		return 0, fmt.Errorf("%w: no indices", ErrInvalidMesh)
	}
	if highest := slices.Max(m.Indices); uint64(highest) >= uint64(count) {
		return 0, fmt.Errorf("%w: index %d, with only %d vertices", ErrInvalidMesh, highest, count)
	}
	return count, nil
}

func newBox(from aabb.Box) (box, error) {
	low, high := from.Min, from.Max
	var b box
	for i := range low {
		if !(-math.MaxFloat32 <= low[i] && low[i] <= high[i] && high[i] <= math.MaxFloat32) {
			return box{}, fmt.Errorf("%w: bounds from %v to %v are not finite, or not in order", ErrInvalidMesh, low, high)
		}
		b.centre[i], b.halfSize[i] = low[i]/2+high[i]/2, high[i]/2-low[i]/2
	}
	return b, nil
}

// RemoveMesh frees a mesh's part of the shared buffers for later meshes. Remove its instances and LODs first.
func (s *Scene) RemoveMesh(id MeshID) error {
	m := s.meshes.find(id.ref)
	if m == nil {
		return ErrStaleHandle
	}
	if m.users > 0 {
		return fmt.Errorf("%w by %d instances or levels of detail", ErrInUse, m.users)
	}
	s.vertices.Free(m.vertices)
	s.indices.Free(m.indices)
	s.meshes.remove(id.ref)
	return nil
}

// SetBounds replaces a mesh's bounds, as when a compute pass has changed its vertices.
func (s *Scene) SetBounds(id MeshID, to aabb.Box) error {
	if s.meshes.find(id.ref) == nil {
		return ErrStaleHandle
	}
	bounds, err := newBox(to)
	if err != nil {
		return err
	}
	s.bounds.set(int(id.index), bounds)
	return nil
}

// Range returns where a mesh lies in the shared buffers.
func (s *Scene) Range(id MeshID) (Range, error) {
	m := s.meshes.find(id.ref)
	if m == nil {
		return Range{}, ErrStaleHandle
	}
	return Range{uint32(m.indices.First), uint32(m.indices.Count), int32(m.vertices.First), uint32(m.vertices.Count)}, nil
}
