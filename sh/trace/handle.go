package trace

import "errors"

var (
	// ErrStaleHandle means that a handle is the zero value, or that what it named was removed.
	ErrStaleHandle = errors.New("trace: the handle is stale")
	// ErrInUse means that an instance still has the mesh or the material.
	ErrInUse = errors.New("trace: an instance still uses it")
)

// MeshID names a mesh of a [Scene].
type MeshID struct{ handle }

// MaterialID names a material of a [Scene].
type MaterialID struct{ handle }

// InstanceID names an instance of a [Scene].
type InstanceID struct{ handle }

type handle struct{ slot, generation uint32 }

// registry gives out handles, and keeps a value for each. A slot's generation is odd while it is taken.
type registry[T any] struct {
	generations []uint32
	values      []T
	free        []uint32
}

func (r *registry[T]) add(value T) handle {
	slot := uint32(len(r.values))
	if last := len(r.free) - 1; last >= 0 {
		slot, r.free = r.free[last], r.free[:last]
		r.values[slot] = value
	} else {
		r.generations, r.values = append(r.generations, 0), append(r.values, value)
	}
	r.generations[slot]++
	return handle{slot, r.generations[slot]}
}

// get returns nil for a stale handle.
func (r *registry[T]) get(h handle) *T {
	if int(h.slot) >= len(r.values) || r.generations[h.slot] != h.generation {
		return nil
	}
	return &r.values[h.slot]
}

func (r *registry[T]) remove(h handle) {
	var zero T
	r.generations[h.slot]++
	r.values[h.slot], r.free = zero, append(r.free, h.slot)
}
