// Package shared counts the users of things that are made once and used by many, such as textures.
package shared

import "iter"

// Table holds one value for each key that is in use. The zero value is empty.
type Table[K comparable, V any] struct {
	entries map[K]*entry[V]
}

type entry[V any] struct {
	value V
	users int
}

// Acquire adds a user to the key's value, which it creates for the first.
func (t *Table[K, V]) Acquire(key K, create func() (V, error)) (V, error) {
	e, ok := t.entries[key]
	if !ok {
		value, err := create()
		if err != nil {
			return value, err
		}
		if t.entries == nil {
			t.entries = map[K]*entry[V]{}
		}
		e = &entry[V]{value: value}
		t.entries[key] = e
	}
	e.users++
	return e.value, nil
}

// All yields the keys that are in use, and their values, in no order.
func (t *Table[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for key, e := range t.entries {
			if !yield(key, e.value) {
				return
			}
		}
	}
}

// Find returns the value of a key, if that is in use.
func (t *Table[K, V]) Find(key K) (value V, ok bool) {
	if e, ok := t.entries[key]; ok {
		return e.value, true
	}
	return value, false
}

// Drop takes a user from the key's value, and frees the value after the last.
func (t *Table[K, V]) Drop(key K, free func(V)) {
	e := t.entries[key]
	if e.users--; e.users == 0 {
		delete(t.entries, key)
		free(e.value)
	}
}
