// Package span hands out parts of an array, such as a buffer that many meshes share.
package span

import (
	"cmp"
	"slices"
)

// Span is a run of an array's elements. The zero value is none.
type Span struct{ First, Count int }

// End returns the index after its last element.
func (s Span) End() int { return s.First + s.Count }

// Allocator is a first-fit allocator of spans. If no gap fits, it grows the array at its end. The zero value is empty.
type Allocator struct {
	end  int
	gaps []Span // in order; none touches another, or the end
}

// End returns the length that the array needs for all that is taken.
func (a *Allocator) End() int { return a.end }

// Clone returns a copy that shares nothing with the original.
func (a *Allocator) Clone() Allocator { return Allocator{a.end, slices.Clone(a.gaps)} }

// Take allocates count consecutive elements.
func (a *Allocator) Take(count int) Span {
	i := slices.IndexFunc(a.gaps, func(gap Span) bool { return gap.Count >= count })
	if i < 0 {
		a.end += count
		return Span{a.end - count, count}
	}
	gap := a.gaps[i]
	a.gaps[i] = Span{gap.First + count, gap.Count - count}
	if gap.Count == count {
		a.gaps = slices.Delete(a.gaps, i, i+1)
	}
	return Span{gap.First, count}
}

// Free gives back a span that is taken, or an empty one.
func (a *Allocator) Free(s Span) {
	if s.Count == 0 {
		return
	}
	from, _ := slices.BinarySearchFunc(a.gaps, s.First, func(gap Span, first int) int { return cmp.Compare(gap.First, first) })
	to := from
	if to < len(a.gaps) && a.gaps[to].First == s.End() {
		s.Count += a.gaps[to].Count
		to++
	}
	if from > 0 && a.gaps[from-1].End() == s.First {
		from--
		s = Span{a.gaps[from].First, a.gaps[from].Count + s.Count}
	}
	if s.End() == a.end {
		a.end, a.gaps = s.First, a.gaps[:from]
		return
	}
	a.gaps = slices.Replace(a.gaps, from, to, s)
}
