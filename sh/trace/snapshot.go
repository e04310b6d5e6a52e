package trace

import (
	"iter"
	"sync"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/aabb"
	"github.com/sconce3d/sconce/sh/trace/bvh"
)

// Snapshot is a scene at one moment, ready for rays. It never changes, so any goroutine may use it.
// Its methods take and give positions in the world.
type Snapshot struct {
	contents
	memory     memory
	header     header
	origin     mgl32.Vec3
	poses      int
	posedCells uint32
	clear      bool
	journal

	measured sync.Once
	bounds   bvh.Box
}

// shown yields every instance that is neither hidden nor a detail.
func (s *Snapshot) shown() iter.Seq[placed] {
	return func(yield func(placed) bool) {
		for _, part := range s.parts.All() {
			if part.shown && !part.detail && !yield(*part) {
				return
			}
		}
	}
}

// Empty reports whether the scene has no geometry, ignoring instances with [Instance.Detail] set.
func (s *Snapshot) Empty() bool {
	for range s.shown() {
		return false
	}
	return true
}

// Bounds returns a box around the instances without [Instance.Detail], or false if there are none. The first call
// visits them all.
func (s *Snapshot) Bounds() (box aabb.Box, ok bool) {
	s.measured.Do(func() {
		s.bounds = bvh.Empty()
		for part := range s.shown() {
			box := bvh.Box(part.Bounds())
			s.bounds.Grow(&box)
		}
	})
	if s.bounds == bvh.Empty() {
		return aabb.Box{}, false
	}
	return aabb.Box(s.bounds), true
}

// Origin returns the world position that [Shader]'s positions are relative to. It is near the scene, so that a scene
// far from the world's origin loses no precision.
func (s *Snapshot) Origin() mgl32.Vec3 { return s.origin }

// Header returns the contents of the uniform buffer of [Shader].
func (s *Snapshot) Header() []byte { return bytesOf(asCells([]header{s.header})) }

// Size returns how many bytes of memory [Shader] needs.
func (s *Snapshot) Size() int {
	return max((s.memory.Len()+pageCells-1)/pageCells*pageCells, int(s.header.Posed+s.posedCells)) * cellSize
}

// Writes yields the byte offsets and data to upload, to update the GPU's copy from since to this snapshot. If since is
// nil, it yields everything. Writes come in order, are whole texels, and never cross the end of a row. Do not modify
// them.
func (s *Snapshot) Writes(since *Snapshot) iter.Seq2[int, []byte] {
	old := &memory{}
	if since != nil {
		old = &since.memory
	}
	return func(yield func(int, []byte) bool) {
		// Runs that nearly meet at a page's end are made to, so that a host can send them as one.
		const bridged = 16 // cells
		first, end := 0, 0
		for at, cells := range s.memory.Since(old) {
			next := at + len(cells)
			if end > first && at-end <= bridged {
				at = at / pageCells * pageCells
				end = at
			}
			if end > first && !yield(first*cellSize, bytesOf(s.memory.From(first)[:end-first])) {
				return
			}
			first, end = at, next
		}
		if end > first {
			yield(first*cellSize, bytesOf(s.memory.From(first)[:end-first]))
		}
	}
}

func bytesOf[T cell | uint32 | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}
