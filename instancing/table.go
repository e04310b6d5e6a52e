package instancing

import (
	"math/bits"
	"slices"
	"unsafe"
)

// table is an array that has a copy on the GPU, and knows which rows of that copy are out of date.
type table[T comparable] struct {
	rows    []T
	stale   []uint64 // a bit a row
	changed bool     // whether any bit is set
}

// edit returns a row to be changed.
func (t *table[T]) edit(i int) *T {
	t.stale[i>>6] |= 1 << (i & 63)
	t.changed = true
	return &t.rows[i]
}

// set changes a row, unless it holds that value already.
func (t *table[T]) set(i int, value T) {
	if t.rows[i] != value {
		*t.edit(i) = value
	}
}

// resize drops rows, or adds zeroed ones.
func (t *table[T]) resize(count int) {
	t.rows = t.rows[:min(count, len(t.rows))]
	for i := len(t.rows); i < count; i++ {
		if i>>6 == len(t.stale) {
			t.stale = append(t.stale, 0)
		}
		t.rows = extend(t.rows)
		t.edit(i)
	}
}

func (t *table[T]) patch() Patch {
	var row T
	patch := Patch{Count: len(t.rows), Stride: int(unsafe.Sizeof(row))}
	if t.changed {
		patch.Writes = t.writes
	}
	return patch
}

// writes yields each run of stale rows.
func (t *table[T]) writes(yield func(int, []byte) bool) {
	for first := t.next(0, 0); first < len(t.rows); {
		end := t.next(first, ^uint64(0))
		if !yield(first, bytesOf(t.rows[first:end])) {
			return
		}
		first = t.next(end, 0)
	}
}

// next returns the first row from i on whose bit differs from those of skip, or the number of rows.
func (t *table[T]) next(i int, skip uint64) int {
	for ; i < len(t.rows); i = i&^63 + 64 {
		if rest := (t.stale[i>>6] ^ skip) >> (i & 63); rest != 0 {
			return min(i+bits.TrailingZeros64(rest), len(t.rows))
		}
	}
	return len(t.rows)
}

func (t *table[T]) settle() {
	if t.changed {
		clear(t.stale)
		t.changed = false
	}
}

// extend appends a zero. It doubles, where append would copy a large array five times over.
func extend[T any](values []T) []T {
	if len(values) == cap(values) {
		values = slices.Grow(values, len(values))
	}
	var zero T
	return append(values, zero)
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}
