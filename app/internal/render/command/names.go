package command

import (
	"fmt"
	"slices"
	"strings"
)

// names has the name of each value of an enumeration, from 0.
type names[T ~uint8] []string

func (n names[T]) of(value T) string {
	if int(value) >= len(n) {
		return fmt.Sprintf("%T(%d)", value, uint8(value))
	}
	return n[value]
}

func (n names[T]) read(name string, into *T) error {
	index := slices.Index(n, name)
	if index < 0 {
		return fmt.Errorf("%q is not one of %s", name, strings.Join(n, ", "))
	}
	*into = T(index)
	return nil
}
