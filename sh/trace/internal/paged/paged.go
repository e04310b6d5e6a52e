// Package paged has a list that is cheap to freeze and to compare with its past, since frozen copies
// share the pages that did not change.
package paged

import (
	"iter"
	"slices"
	"unsafe"
)

// PageBytes is the most that is copied when an item of a frozen page changes.
const PageBytes = 8 << 10

// pageSize returns how many items a page has. The compiler works it out.
func pageSize[T any]() int {
	var item T
	return PageBytes / int(unsafe.Sizeof(item))
}

// A book has the first item of each of its pages. Books are shared as pages are, so that freezing a long list copies little.
type book[T any] [bookPages]*T

const bookPages = 64 // as many as a word has bits

// View is a list that never changes. The zero value is empty.
type View[T comparable] struct {
	books         []*book[T]
	pages, length int
}

// Len returns one more than the highest index that was ever set.
func (v *View[T]) Len() int { return v.length }

// At returns an item, which is the zero value past the end.
func (v *View[T]) At(index int) (item T) {
	if index < v.length {
		item = v.From(index)[0]
	}
	return item
}

// From returns the items from an index to the end of its page. They must not be changed.
func (v *View[T]) From(index int) []T {
	size := uint(pageSize[T]())
	return v.page(int(uint(index) / size))[uint(index)%size:]
}

func (v *View[T]) page(number int) []T {
	return unsafe.Slice(v.books[uint(number)/bookPages][uint(number)%bookPages], pageSize[T]())
}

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
		for i := 0; i < v.pages; i++ {
			if i < old.pages && old.books[i/bookPages] == v.books[i/bookPages] {
				i += bookPages - 1
				continue
			}
			page := v.page(i)
			first, end := 0, len(page)
			if i < old.pages {
				was := old.page(i)
				if &was[0] == &page[0] {
					continue
				}
				for first < end && page[first] == was[first] {
					first++
				}
				for first < end && page[end-1] == was[end-1] {
					end--
				}
			}
			if first < end && !yield(i*len(page)+first, page[first:end]) {
				return
			}
		}
	}
}

// List is a view that may be changed. The zero value is empty.
type List[T comparable] struct {
	View[T]
	// owned has a bit for each page that no frozen view has, by book. Nor has any view a book with such a page.
	owned []uint64
}

// Set stores items from an index on, and lengthens the list if need be.
func (l *List[T]) Set(index int, items ...T) {
	size := pageSize[T]()
	l.length = max(l.length, index+len(items))
	for ; l.pages*size < l.length; l.pages++ {
		if l.pages%bookPages == 0 {
			l.books, l.owned = append(l.books, new(book[T])), append(l.owned, 1)
		}
		l.replace(l.pages, make([]T, size))
	}
	for len(items) > 0 {
		page, count := index/size, min(len(items), size-index%size)
		switch {
		case !l.owns(page) && slices.Equal(l.From(index)[:count], items[:count]):
		case !l.owns(page) && count == size:
			l.replace(page, slices.Clone(items[:size]))
		default:
			l.own(page)
			copy(l.From(index), items)
		}
		index, items = index+count, items[count:]
	}
}

// Freeze returns the list as it is now, for any goroutine to read.
func (l *List[T]) Freeze() View[T] {
	clear(l.owned)
	return View[T]{slices.Clone(l.books), l.pages, l.length}
}

// Thaw returns a list that starts as the view, and shares its pages until they change.
func (v *View[T]) Thaw() List[T] {
	return List[T]{View[T]{slices.Clone(v.books), v.pages, v.length}, make([]uint64, len(v.books))}
}

// Edit returns an item that has been set, to be changed before the list is next frozen.
func (l *List[T]) Edit(index int) *T {
	l.own(index / pageSize[T]())
	return &l.From(index)[0]
}

func (l *List[T]) owns(page int) bool {
	return l.owned[uint(page)/bookPages]>>(uint(page)%bookPages)&1 != 0
}

func (l *List[T]) own(page int) {
	if !l.owns(page) {
		l.replace(page, slices.Clone(l.page(page)))
	}
}

func (l *List[T]) replace(page int, items []T) {
	at, slot := page/bookPages, page%bookPages
	if l.owned[at] == 0 {
		l.books[at] = new(*l.books[at])
	}
	l.books[at][slot] = &items[0]
	l.owned[at] |= 1 << slot
}
