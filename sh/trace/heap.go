package trace

import (
	"unsafe"

	spans "github.com/sconce3d/sconce/gpu/span"
	"github.com/sconce3d/sconce/sh/trace/internal/paged"
)

// cell is the unit of a snapshot's memory, which a shader reads at once. An address counts cells.
type cell [4]uint32

const (
	cellSize  = int(unsafe.Sizeof(cell{}))
	pageCells = paged.PageBytes / cellSize
)

type memory = paged.View[cell]

// span is a run of cells. The zero value is none.
type span struct{ at, length uint32 }

// heap hands out cells. What it frees may be used again at once, as snapshots keep their own pages.
type heap struct {
	paged.List[cell]
	spans spans.Allocator
}

func (h *heap) take(cells int) span { return span{uint32(h.spans.Take(cells).First), uint32(cells)} }

// free gives a span back, and zeroes it.
func (h *heap) free(taken *span) {
	h.spans.Free(spans.Span{First: int(taken.at), Count: int(taken.length)})
	*taken = span{}
}

// cellsOf returns the length of a record, which holds no pointers and fills whole cells.
func cellsOf[T any]() uint32 {
	var record T
	return uint32(int(unsafe.Sizeof(record)) / cellSize)
}

func asCells[T any](records []T) []cell {
	return unsafe.Slice((*cell)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(cellsOf[T]()))
}

func write[T any](h *heap, at uint32, records ...T) { h.Set(int(at), asCells(records)...) }

// resize leaves a span where it is if it has the right length.
func (h *heap) resize(taken *span, cells int) {
	if cells != int(taken.length) {
		if h.free(taken); cells > 0 {
			*taken = h.take(cells)
		}
	}
}

// store puts records in place of those in a span.
func store[T any](h *heap, in *span, records ...T) {
	h.resize(in, len(records)*int(cellsOf[T]()))
	write(h, in.at, records...)
}

// setWord changes one word of the record at an address, given its offset in bytes.
func (h *heap) setWord(at uint32, offset uintptr, to uint32) {
	if index, word := int(at)+int(offset)/cellSize, int(offset)%cellSize/4; h.From(index)[0][word] != to {
		h.Edit(index)[word] = to
	}
}

func read[T any](m *memory, at uint32) T {
	var record [1]T
	for to := asCells(record[:]); len(to) > 0; {
		count := copy(to, m.From(int(at)))
		to, at = to[count:], at+uint32(count)
	}
	return record[0]
}
