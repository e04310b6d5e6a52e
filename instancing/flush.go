package instancing

import "iter"

// Changes is what a back end, such as instancinggpu, must do to its copy of a scene.
// The package's documentation gives the layout of each array.
type Changes struct {
	// Serial is the number of flushes before this one. A back end must apply every flush, and cannot recover from
	// missing one.
	Serial uint64

	// These are the scene's arrays, with one of Streams for each vertex stream.
	Instances, Members, Batches, Bounds, LODs Patch
	Indices                                   Patch
	Streams                                   []Patch

	// Runs groups the batches. The slice may be kept, but not changed.
	Runs []Run

	// MovedSlots and MovedVertices are the elements to save before applying the changes, for motion vectors: those that
	// existed at the last flush, and have been edited or are about to be written by the host. They yield pages of 64
	// elements in ascending order: the page's number, and a bit mask of its elements.
	MovedSlots, MovedVertices iter.Seq2[int, uint64]
}

// Patch is the size of an array, and the parts of it that have changed.
type Patch struct {
	// Count is the number of elements, and Stride the bytes of each.
	Count, Stride int
	// Writes yields the index of an element and the bytes from there on. No two overlap.
	// It is nil if nothing has changed, and can be ranged over more than once.
	Writes iter.Seq2[int, []byte]
}

// Flush calls apply with the changes since the last flush, which are valid until it returns. If apply succeeds, the
// scene discards them and its copy of the meshes' data. Do not call Flush if you use instancinggpu.
func (s *Scene) Flush(apply func(Changes) error) error {
	b := &s.batches
	b.arrange(&s.meshes)
	s.streams = s.streams[:0]
	for stream, stride := range s.strides {
		s.streams = append(s.streams, Patch{s.vertices.End(), stride, s.meshWrites(stream)})
	}
	err := apply(Changes{
		Serial:    s.flushes,
		Instances: s.records.patch(), Members: b.members.patch(), Batches: b.records.patch(), Bounds: s.bounds.patch(),
		LODs:    s.lodRecords.patch(),
		Indices: Patch{s.indices.End(), 4, s.meshWrites(len(s.strides))},
		Streams: s.streams,
		Runs:    b.runs,

		MovedSlots: s.motion.slots, MovedVertices: s.motion.vertices,
	})
	if err != nil {
		return err
	}
	s.flushes++
	s.records.settle()
	s.motion.settle()
	s.bounds.settle()
	s.lodRecords.settle()
	b.members.settle()
	b.records.settle()
	for _, id := range s.unsent {
		if m := s.meshes.find(id.ref); m != nil {
			m.unsent = nil
		}
	}
	s.unsent = nil
	return nil
}

// meshWrites yields one part of each new mesh: a stream, or after the last stream the indices.
func (s *Scene) meshWrites(part int) iter.Seq2[int, []byte] {
	if len(s.unsent) == 0 {
		return nil
	}
	return func(yield func(int, []byte) bool) {
		for _, id := range s.unsent {
			m := s.meshes.find(id.ref)
			if m == nil {
				continue
			}
			first := m.vertices.First
			if part == len(s.strides) {
				first = m.indices.First
			}
			if !yield(first, m.unsent[part]) {
				return
			}
		}
	}
}
