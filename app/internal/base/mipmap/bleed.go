package mipmap

import (
	"image"

	"github.com/sconce3d/sconce/gpu/yield"
)

// faint is how many times less opaque than a neighbour a texel must be to count as clear. Lossy
// compression leaves few at exactly 0.
const faint = 8

// bleed gives clear texels their neighbours' colour. It marks those whose neighbours are all clear too.
func bleed(level *image.NRGBA, opacity plane, use Use) (remote []bool) {
	remote, t := make([]bool, len(opacity.values)), transferOf(use.SRGB)
	for y := range opacity.rows {
		yield.IfDue()
		for x := 0; x < opacity.width; x++ {
			at := y*opacity.width + x
			own := faint * int(opacity.values[at])
			if opacity.flat(x, y) {
				for i := range run {
					remote[at+i] = own == 0
				}
				x += run - 1
				continue
			}
			if own >= 255 {
				continue
			}
			_, most := opacity.extremes(x, y)
			if remote[at] = most == 0; int(most) <= own {
				continue
			}
			var color mean
			for _, row := range &opacity.rows[y] {
				for _, column := range &opacity.columns[x] {
					other := row*opacity.width + column
					if weight := opacity.values[other]; int(weight) > own {
						color = color.plus(t, level.Pix[4*other:4*other+3], float32(weight))
					}
				}
			}
			color.store(t, level.Pix[4*at:])
		}
	}
	return remote
}

// inherit gives the clear texels that bleed could not reach the next level's colour, as an anisotropic filter may
// sample them.
func inherit(level, smaller *image.NRGBA, remote []bool) {
	width, last := level.Rect.Dx(), smaller.Rect.Max.Sub(image.Pt(1, 1))
	for y := range len(remote) / width {
		from, to := smaller.Pix[min(y/2, last.Y)*smaller.Stride:], level.Pix[y*level.Stride:]
		for x, marked := range remote[y*width:][:width] {
			if marked {
				*(*[3]uint8)(to[4*x:]) = [3]uint8(from[4*min(x/2, last.X):])
			}
		}
	}
}
