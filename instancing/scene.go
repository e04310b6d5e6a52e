package instancing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/gpu/span"
)

var (
	// ErrStaleHandle means that an [InstanceID], a [MeshID] or a [LODID] is zero, or that what it named was removed.
	ErrStaleHandle = errors.New("instancing: stale handle")
	// ErrInUse means that a mesh or a LOD cannot be removed, because something still uses it.
	ErrInUse = errors.New("instancing: the mesh is in use")
	// ErrInvalidMesh means that a mesh's streams, indices or bounds make no sense.
	ErrInvalidMesh = errors.New("instancing: invalid mesh")
	// ErrInvalidLOD means that the sphere or the levels of a [LOD] make no sense.
	ErrInvalidLOD = errors.New("instancing: invalid levels of detail")
	// ErrTooLarge means that a limit of this package or of the device would be passed.
	ErrTooLarge = errors.New("instancing: too large")
)

// Config describes a scene's vertices. The zero value has positions only.
type Config struct {
	// VertexStrides has each vertex stream's stride in bytes: positive multiples of 4. The contents are up to you.
	// Default: one stream of 12 bytes.
	VertexStrides []int
}

// Scene holds meshes and their instances, and remembers what has changed since the last
// [Scene.Flush]. It is not safe for concurrent use.
type Scene struct {
	strides           []int
	meshes            pool[mesh]
	unsent            []MeshID // meshes that may still hold their data
	vertices, indices span.Allocator
	bounds            table[box] // by mesh

	instances pool[instance]
	records   table[record]     // by slot
	collapsed map[uint32]affine // the transforms that records cannot hold, by slot

	lods       pool[lod]
	lodRecords table[lodRecord]
	positions  [MaxLevels - 1][]uint32 // in their batches, of the members of levels after the first, by slot

	batches    batches
	crowd      crowd
	motion     motion
	valueCount int // the slots that hold Values

	flushes uint64
	streams []Patch // reused by each flush
}

// NewScene returns an empty scene.
func NewScene(config Config) (*Scene, error) {
	strides := slices.Clone(config.VertexStrides)
	if len(strides) == 0 {
		strides = []int{12}
	}
	for stream, stride := range strides {
		if stride <= 0 || stride%strideAlignment != 0 {
			return nil, fmt.Errorf("instancing: the stride of stream %d is %d, not a positive multiple of %d", stream, stride, strideAlignment)
		}
	}
	s := &Scene{strides: strides, collapsed: map[uint32]affine{}, batches: batches{byKey: map[batchKey]*batch{}}}
	// Slot 0 stays all zeros, so that a gap or a dropped instance needs no special case in a shader.
	s.records.resize(1)
	s.motion = motion{slots: s.movedSlots, vertices: s.movedVertices}
	s.motion.replaced.add(0)
	return s, nil
}

// VertexStrides returns each vertex stream's stride in bytes.
func (s *Scene) VertexStrides() []int { return slices.Clone(s.strides) }

// Len returns the number of instances.
func (s *Scene) Len() int { return s.instances.live - s.valueCount }
