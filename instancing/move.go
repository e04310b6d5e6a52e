package instancing

import (
	"fmt"
	"runtime"

	"github.com/go-gl/mathgl/mgl32"
)

// moveChunk is how many instances MoveAll fetches together. They fit the nearest cache.
const moveChunk = 64

// Move gives an instance a new transform. If that mirrors it, or stops doing so, it changes batch.
func (s *Scene) Move(h InstanceID, worldFromMesh mgl32.Mat4) error {
	if s.instances.find(h.ref) == nil {
		return ErrStaleHandle
	}
	s.move(h.index, &worldFromMesh)
	return nil
}

// MoveAll is [Scene.Move] for each handle, with the transform of the same index. It is faster where the
// slots are scattered, and shares thousands out among the cores. If a handle is stale, nothing moves.
func (s *Scene) MoveAll(handles []InstanceID, worldFromMesh []mgl32.Mat4) error {
	if len(handles) != len(worldFromMesh) {
		return fmt.Errorf("instancing: %d transforms for %d instances", len(worldFromMesh), len(handles))
	}
	for i, h := range handles {
		if s.instances.find(h.ref) == nil {
			return fmt.Errorf("%w: number %d of those to move", ErrStaleHandle, i)
		}
	}
	if s.moveCrowd(handles, worldFromMesh) {
		return nil
	}
	for first := 0; first < len(handles); first += moveChunk {
		chunk := handles[first:min(first+moveChunk, len(handles))]
		// A loop that only reads waits for all its cache misses at once.
		var fetched uint32
		for _, h := range chunk {
			fetched |= s.records.rows[h.index].mesh
		}
		runtime.KeepAlive(fetched)
		for i, h := range chunk {
			s.move(h.index, &worldFromMesh[first+i])
		}
	}
	return nil
}

func (s *Scene) move(slot uint32, worldFromMesh *mgl32.Mat4) {
	r := &s.records.rows[slot]
	drawable, mirrored := classify(worldFromMesh)
	if drawable && mirrored != r.mirrored() {
		s.eachMember(slot, s.leave)
		r.mesh ^= mirroredBit
		s.eachMember(slot, s.join)
	} else if drawable && r.rows.is(worldFromMesh) {
		return
	}
	s.place(slot, worldFromMesh, drawable)
}

// place writes a record's rows and layers.
func (s *Scene) place(slot uint32, worldFromMesh *mgl32.Mat4, drawable bool) {
	r := s.records.edit(int(slot))
	if !drawable {
		var rows affine
		rows.set(worldFromMesh)
		r.rows, r.layers, s.collapsed[slot] = affine{}, 0, rows
		return
	}
	r.rows.set(worldFromMesh)
	if r.layers == 0 {
		delete(s.collapsed, slot)
		r.layers = s.instances.at(slot).layers
	}
}
