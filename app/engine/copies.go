package engine

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/reuse"
	"github.com/sconce3d/sconce/gpu/parallel"
)

// One core deals with fewer transforms than this in the time that it takes to wake the others.
const crowd = 1 << 12

// keep returns a copy of one of a draw's lists, at the end of a list of the frame's.
func keep[T any](all *[]T, list []T) []T {
	if len(list) == 0 {
		return list[:0:0] // nil stays nil
	}
	*all = reuse.Resized(*all, len(*all)+len(list))
	kept := (*all)[len(*all)-len(list):]
	if len(list) < crowd {
		copy(kept, list)
	} else {
		parallel.Ranges(len(list), func(first, end int) { copy(kept[first:end], list[first:end]) })
	}
	return kept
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
