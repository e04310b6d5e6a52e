// Package reuse keeps a list's memory from one frame to the next.
package reuse

import "slices"

// Emptied keeps a list's room, but none of what it pointed to.
func Emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

// Resized returns a list of some length, whose new items hold whatever was there.
func Resized[T any](list []T, length int) []T {
	if length > cap(list) {
		list = slices.Grow(list, length-len(list))
	}
	return list[:length]
}
