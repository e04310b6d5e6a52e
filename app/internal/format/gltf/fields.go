package gltf

import "fmt"

// memo keeps what has been made, so that all its users share it. The zero value is ready.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, build func() (V, error)) (V, error) {
	if value, ok := (*m)[key]; ok {
		return value, nil
	}
	value, err := build()
	if err == nil {
		if *m == nil {
			*m = memo[K, V]{}
		}
		(*m)[key] = value
	}
	return value, err
}

// follow converts the entry of a list that an index refers to, and puts the entry's place before an error.
func follow[T, V any](name string, list []T, index int, convert func(*T) (V, error)) (V, error) {
	if index < 0 || index >= len(list) {
		var none V
		return none, missing(name, index, len(list))
	}
	value, err := convert(&list[index])
	if err != nil {
		err = fmt.Errorf("%s[%d]: %w", name, index, err)
	}
	return value, err
}

func missing(name string, index, count int) error {
	return fmt.Errorf("%s[%d] does not exist: the file has %d", name, index, count)
}

// share is follow for entries that are converted only once.
func share[T, V any](made *memo[int, V], name string, list []T, index int, convert func(*T) (V, error)) (V, error) {
	return made.get(index, func() (V, error) { return follow(name, list, index, convert) })
}

// or returns an optional field's value, or its default.
func or[T any](field *T, fallback T) T {
	if field == nil {
		return fallback
	}
	return *field
}
