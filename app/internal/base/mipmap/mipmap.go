// Package mipmap makes an image's smaller levels on the CPU, where a plain mean on the GPU will not do.
//
// Where alpha makes an image see-through, filtering would mix the colour of clear texels, often black, into
// a fringe. So they weigh nothing in a mean, and take the colour of the nearest texels that are seen.
//
// An alpha test of a mean alpha erodes a mask or swells it. So a mask's smaller levels hold its coverage
// instead: the share of each texel where the first level passes the test. That is linear, and can be filtered.
package mipmap

import (
	"image"
	"math/bits"
)

// Use says how an image is read. In the zero value, its four channels are plain numbers.
type Use struct {
	SRGB bool
	// SeeThrough says that alpha is opacity.
	SeeThrough bool
	// Cutoff, if above 0, makes a see-through image a mask, which is solid where alpha is at least this.
	Cutoff float32
	// Nearest says that a mask is magnified without interpolation.
	Nearest bool
	// RepeatU and RepeatV make a see-through image's opposite edges neighbours.
	RepeatU, RepeatV bool
}

// Count returns the number of levels from a size down to one texel.
func Count(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

// Size returns the size of a level.
func Size(first image.Point, level int) image.Point {
	return image.Pt(max(first.X>>level, 1), max(first.Y>>level, 1))
}

// Levels returns all of an image's levels, from the largest. It leaves the image as it is.
func Levels(img *image.NRGBA, use Use) []*image.NRGBA {
	levels := make([]*image.NRGBA, Count(img.Rect.Size()))
	levels[0] = image.NewNRGBA(image.Rectangle{Max: img.Rect.Size()})
	for y := range img.Rect.Dy() {
		copy(levels[0].Pix[y*levels[0].Stride:], img.Pix[y*img.Stride:][:levels[0].Stride])
	}
	remote := make([][]bool, len(levels))
	for i := range levels {
		level := levels[i]
		alpha := alphaOf(level, use)
		if use.SeeThrough && use.Cutoff > 0 && i == 0 {
			remote[i] = bleed(level, alpha.tested(use.Cutoff), use)
			alpha = alpha.coverage(use)
		} else if use.SeeThrough {
			remote[i] = bleed(level, alpha, use)
		}
		if i+1 < len(levels) {
			levels[i+1] = halve(level, alpha, use)
		}
	}
	for i := len(levels) - 2; i >= 0; i-- {
		inherit(levels[i], levels[i+1], remote[i])
	}
	return levels
}
