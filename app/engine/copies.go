package engine

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/parallel"
)

// keep returns a copy of one of a draw's lists, at the end of a list of the frame's.
func keep[T any](all *[]T, list []T) []T {
	if len(list) == 0 {
		return list[:0:0] // nil stays nil
	}
	*all = append(*all, list...)
	return (*all)[len(*all)-len(list):]
}

// mixCopies returns copies on their way from where those of the same indices were.
func (in *interpolator) mixCopies(was, now []asset.Transform) []asset.Transform {
	if len(was) == 0 || len(now) == 0 || &was[0] == &now[0] {
		return now
	}
	first, alpha := len(in.copies), in.span.Alpha
	in.copies = slices.Grow(in.copies, len(now))[:first+len(now)]
	mixed, both := in.copies[first:], min(len(was), len(now))
	parallel.Ranges(both, func(first, end int) {
		for i := first; i < end; i++ {
			mixed[i] = mixTransform(&was[i], &now[i], alpha)
		}
	})
	copy(mixed[both:], now[both:])
	return mixed
}
