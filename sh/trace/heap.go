package trace

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/sconce3d/sconce/sh/trace/internal/paged"
)

// cell is the unit of a snapshot's memory, which a shader reads at once. An address counts cells.
type cell [4]uint32

const (
	cellSize  = int(unsafe.Sizeof(cell{}))
	pageCells = paged.PageSize
)

type memory = paged.View[cell]

// span is a run of cells. The zero value is none.
type span struct{ at, length uint32 }

// heap hands out cells. What it frees may be used again at once, as snapshots keep their own pages.
type heap struct {
	paged.List[cell]
	gaps []span // in order, and never touching each other or the top
	top  uint32
}

// take returns the first gap that is long enough.
func (h *heap) take(cells int) span {
	length := uint32(cells)
	for i, gap := range h.gaps {
		switch {
		case gap.length == length:
			h.gaps = slices.Delete(h.gaps, i, i+1)
		case gap.length > length:
			h.gaps[i] = span{gap.at + length, gap.length - length}
		default:
			continue
		}
		return span{gap.at, length}
	}
	h.top += length
	return span{h.top - length, length}
}

// free gives a span back, and zeroes it.
func (h *heap) free(taken *span) {
	s := *taken
	if *taken = (span{}); s.length == 0 {
		return
	}
	i, _ := slices.BinarySearchFunc(h.gaps, s, func(a, b span) int { return cmp.Compare(a.at, b.at) })
	end := i
	if i < len(h.gaps) && h.gaps[i].at == s.at+s.length {
		s.length, end = s.length+h.gaps[i].length, i+1
	}
	if i > 0 && h.gaps[i-1].at+h.gaps[i-1].length == s.at {
		i--
		s = span{h.gaps[i].at, h.gaps[i].length + s.length}
	}
	if s.at+s.length == h.top {
		h.top, h.gaps = s.at, h.gaps[:i]
	} else {
		h.gaps = slices.Replace(h.gaps, i, end, s)
	}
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

// store puts records in place of those in a span, which stays where it is if it has the right length.
func store[T any](h *heap, in *span, records ...T) {
	if length := len(records) * int(cellsOf[T]()); length != int(in.length) {
		if h.free(in); length > 0 {
			*in = h.take(length)
		}
	}
	write(h, in.at, records...)
}

func read[T any](m *memory, at uint32) T {
	var record [1]T
	for to := asCells(record[:]); len(to) > 0; {
		count := copy(to, m.From(int(at)))
		to, at = to[count:], at+uint32(count)
	}
	return record[0]
}

// revise changes a record where it is.
func revise[T any](h *heap, at uint32, change func(*T)) {
	record := read[T](&h.View, at)
	change(&record)
	write(h, at, record)
}
