// Package paged has a list that is cheap to freeze and to compare with its past, since frozen copies
// share the pages that did not change.
package paged

import (
	"iter"
	"slices"
)

// PageSize is how many items are copied when one of a frozen page changes.
const PageSize = 512

// View is a list that never changes. The zero value is empty.
type View[T comparable] struct {
	pages  []*[PageSize]T
	length int
}

// Len returns one more than the highest index that was ever set.
func (v *View[T]) Len() int { return v.length }

// At returns an item, which is the zero value past the end.
func (v *View[T]) At(index int) (item T) {
	if index < v.length {
		item = v.pages[uint(index)/PageSize][uint(index)%PageSize]
	}
	return item
}

// From returns the items from an index to the end of its page. They must not be changed.
func (v *View[T]) From(index int) []T { return v.pages[uint(index)/PageSize][uint(index)%PageSize:] }

// All yields each item that is not the zero value, with its index. They must not be changed.
func (v *View[T]) All() iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		var zero T
		for i := range v.length {
			if item := &v.From(i)[0]; *item != zero && !yield(i, item) {
				return
			}
		}
	}
}

// Since yields runs of items, each within a page and with its first index, that cover all that differs
// from an older view, and all that lies past that one's pages.
func (v *View[T]) Since(old *View[T]) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for i, page := range v.pages {
			first, end := 0, PageSize
			if i < len(old.pages) {
				was := old.pages[i]
				if was == page {
					continue
				}
				for first < end && page[first] == was[first] {
					first++
				}
				for first < end && page[end-1] == was[end-1] {
					end--
				}
			}
			if first < end && !yield(i*PageSize+first, page[first:end]) {
				return
			}
		}
	}
}

// List is a view that may be changed. The zero value is empty.
type List[T comparable] struct {
	View[T]
	owned []bool // the pages that no frozen view has
}

// Set stores items from an index on, and lengthens the list if need be.
func (l *List[T]) Set(index int, items ...T) {
	l.length = max(l.length, index+len(items))
	for len(l.pages)*PageSize < l.length {
		l.pages, l.owned = append(l.pages, new([PageSize]T)), append(l.owned, true)
	}
	for len(items) > 0 {
		page, count := index/PageSize, min(len(items), PageSize-index%PageSize)
		if !l.owned[page] && !slices.Equal(l.From(index)[:count], items[:count]) {
			l.own(page)
		}
		if l.owned[page] {
			copy(l.From(index), items)
		}
		index, items = index+count, items[count:]
	}
}

// Freeze returns the list as it is now, for any goroutine to read.
func (l *List[T]) Freeze() View[T] {
	clear(l.owned)
	return View[T]{slices.Clone(l.pages), l.length}
}

// Thaw returns a list that starts as the view, and shares its pages until they change.
func (v *View[T]) Thaw() List[T] {
	return List[T]{View[T]{slices.Clone(v.pages), v.length}, make([]bool, len(v.pages))}
}

// Edit returns an item that has been set, to be changed before the list is next frozen.
func (l *List[T]) Edit(index int) *T {
	l.own(index / PageSize)
	return &l.From(index)[0]
}

func (l *List[T]) own(page int) {
	if !l.owned[page] {
		l.pages[page], l.owned[page] = (*[PageSize]T)(slices.Clone(l.pages[page][:])), true
	}
}
