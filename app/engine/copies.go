package engine

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/parallel"
)

// keep returns the frame's own copy of a draw's Copies.
func (f *frame) keep(copies []asset.Transform) []asset.Transform {
	if len(copies) == 0 {
		return copies[:0:0] // nil stays nil
	}
	f.copies = append(f.copies, copies...)
	return f.copies[len(f.copies)-len(copies):]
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
