package shared

import (
	"iter"
	"maps"
	"weak"
)

// Latest holds the newest contents of things that are known by their address, and keeps none of those
// things alive. The zero value is empty.
type Latest[T any] struct {
	contents map[weak.Pointer[T]]*T
}

// Set gives a thing other contents, which must not point to it.
func (l *Latest[T]) Set(thing, contents *T) {
	if l.contents == nil {
		l.contents = map[weak.Pointer[T]]*T{}
	}
	l.contents[weak.Make(thing)] = contents
}

// Of returns a thing's newest contents: itself, if it has been given none.
func (l *Latest[T]) Of(thing *T) *T {
	if len(l.contents) > 0 && thing != nil {
		if contents := l.contents[weak.Make(thing)]; contents != nil {
			return contents
		}
	}
	return thing
}

// Empty reports whether nothing has been given contents.
func (l *Latest[T]) Empty() bool { return len(l.contents) == 0 }

// All yields the things that are still alive, and their contents, in no order.
func (l *Latest[T]) All() iter.Seq2[*T, *T] {
	return func(yield func(*T, *T) bool) {
		for key, contents := range l.contents {
			if thing := key.Value(); thing != nil && !yield(thing, contents) {
				return
			}
		}
	}
}

// Merge takes in newer contents.
func (l *Latest[T]) Merge(newer *Latest[T]) {
	for thing, contents := range newer.All() {
		l.Set(thing, contents)
	}
}

// Sweep frees the contents of the things that have been collected.
func (l *Latest[T]) Sweep() {
	maps.DeleteFunc(l.contents, func(key weak.Pointer[T], _ *T) bool { return key.Value() == nil })
}
