package instancing

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/sconce3d/sconce/gpu/span"
)

// pageSize is how many slots, or vertices, share one word of bits.
const pageSize = 64

// pagesOf yields each page that a span reaches, with the bits that it covers there.
func pagesOf(s span.Span) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		for at := s.First; at < s.End(); {
			count := min(s.End()-at, pageSize-at%pageSize)
			if !yield(at/pageSize, (1<<count-1)<<(at%pageSize)) {
				return
			}
			at += count
		}
	}
}

// motion is what the scene knows, beyond its edits, of what the next frame moves.
type motion struct {
	written  bitSet // slots that the host is about to write
	replaced bitSet // slots that gained or lost an instance, and so have no past
	meshes   []MeshID
	spans    []span.Span // reused by each flush

	slots, vertices iter.Seq2[int, uint64] // made once, so that a flush allocates nothing for them
}

// WillWriteSlots declares that you will write these instances on the GPU after the next flush, so that their previous
// transforms are saved for motion vectors. A slot out of range is an error, and none is then marked.
func (s *Scene) WillWriteSlots(slots []uint32) error {
	if len(slots) == 0 {
		return nil
	}
	if last := slices.Max(slots); uint64(last) >= uint64(len(s.records.rows)) {
		return fmt.Errorf("instancing: slot %d is to be written, but the scene's last is %d", last, len(s.records.rows)-1)
	}
	// Neighbours are gathered in a register, which is several times as fast as setting each bit.
	page, bits := slots[0]/pageSize, uint64(0)
	for _, slot := range slots {
		if slot/pageSize != page {
			s.motion.written.addPage(page, bits)
			page, bits = slot/pageSize, 0
		}
		bits |= 1 << (slot % pageSize)
	}
	s.motion.written.addPage(page, bits)
	return nil
}

// WillWriteRange is [Scene.WillWriteSlots] for consecutive slots, which it marks 64 at a time.
func (s *Scene) WillWriteRange(slots span.Span) error {
	if slots.First < 0 || slots.End() > len(s.records.rows) {
		return fmt.Errorf("instancing: slots %d to %d are to be written, but the scene's last is %d", slots.First, slots.End()-1, len(s.records.rows)-1)
	}
	for page, bits := range pagesOf(slots) {
		s.motion.written.addPage(uint32(page), bits)
	}
	return nil
}

// Resend has the next flush upload some instances as the scene has them, which undoes what you wrote on the GPU.
// If a handle is stale, it stops there.
func (s *Scene) Resend(handles []InstanceID) error {
	for _, h := range handles {
		if s.instances.find(h.ref) == nil {
			return ErrStaleHandle
		}
		s.records.edit(int(h.index))
	}
	return nil
}

// WillWriteVertices declares that you will write a mesh's positions on the GPU after the next flush, so that the
// previous ones are saved for motion vectors. A position is the first three floats of a vertex in stream 0. The first
// call for a mesh saves nothing, because leaving the rest pose is not motion; so call it even while motion vectors are
// off.
func (s *Scene) WillWriteVertices(id MeshID) error {
	m := s.meshes.find(id.ref)
	if m == nil {
		return ErrStaleHandle
	}
	if s.strides[0] < positionBytes {
		return fmt.Errorf("%w: stream 0 has %d bytes a vertex, too few for a position", ErrInvalidMesh, s.strides[0])
	}
	frame := s.flushes + 1
	if m.written != 0 && m.written != frame {
		s.motion.meshes = append(s.motion.meshes, id)
	}
	m.written = frame
	return nil
}

func (s *Scene) movedSlots(yield func(int, uint64) bool) {
	m := &s.motion
	if !s.records.changed && len(m.written) == 0 {
		return
	}
	for page, edited := range s.records.stale {
		if bits := (edited | m.written.page(page)) &^ m.replaced.page(page); bits != 0 && !yield(page, bits) {
			return
		}
	}
}

func (s *Scene) movedVertices(yield func(int, uint64) bool) {
	m := &s.motion
	m.spans = m.spans[:0]
	for _, id := range m.meshes {
		if mesh := s.meshes.find(id.ref); mesh != nil {
			m.spans = append(m.spans, mesh.vertices)
		}
	}
	slices.SortFunc(m.spans, func(a, b span.Span) int { return cmp.Compare(a.First, b.First) })
	page, bits := 0, uint64(0)
	for _, vertices := range m.spans {
		for next, covered := range pagesOf(vertices) {
			if next != page {
				if bits != 0 && !yield(page, bits) {
					return
				}
				page, bits = next, 0
			}
			bits |= covered
		}
	}
	if bits != 0 {
		yield(page, bits)
	}
}

func (m *motion) settle() {
	m.written, m.replaced, m.meshes = m.written[:0], m.replaced[:0], m.meshes[:0]
}
