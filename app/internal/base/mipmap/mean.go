package mipmap

import (
	"image"
	"sync"

	"github.com/sconce3d/sconce/gpu/srgb"
	"github.com/sconce3d/sconce/gpu/yield"
)

// transfer converts between a channel's bytes and linear values from 0 to steps.
type transfer struct {
	linear  [256]float32
	encoded [steps + 1]uint8
}

// steps is enough to tell the darkest sRGB levels apart.
const steps = 1<<13 - 1

var (
	plainTransfer = sync.OnceValue(func() *transfer { return newTransfer(func(v float64) float64 { return v }) })
	srgbTransfer  = sync.OnceValue(func() *transfer { return newTransfer(srgb.Decode) })
)

func newTransfer(linear func(float64) float64) *transfer {
	t, step := new(transfer), 0
	for level := range 256 {
		t.linear[level] = float32(steps * linear(float64(level)/255))
		for end := steps * linear((float64(level)+0.5)/255); step <= steps && float64(step) < end; step++ {
			t.encoded[step] = uint8(level)
		}
	}
	return t
}

func transferOf(srgb bool) *transfer {
	if srgb {
		return srgbTransfer()
	}
	return plainTransfer()
}

// mean is a weighted sum of colours, in linear light.
type mean struct{ r, g, b, weight float32 }

func (m mean) plus(t *transfer, texel []uint8, weight float32) mean {
	return mean{m.r + weight*t.linear[texel[0]], m.g + weight*t.linear[texel[1]], m.b + weight*t.linear[texel[2]], m.weight + weight}
}

// store sets a texel's colour, and leaves its alpha.
func (m mean) store(t *transfer, texel []uint8) {
	scale := 1 / m.weight
	texel[0], texel[1], texel[2] = t.encoded[int(m.r*scale+0.5)], t.encoded[int(m.g*scale+0.5)], t.encoded[int(m.b*scale+0.5)]
}

// halve returns the next level, whose alpha is the mean of a plane.
func halve(larger *image.NRGBA, alpha plane, use Use) *image.NRGBA {
	// Where all are clear, this leaves a plain mean.
	const least = 1e-3
	smaller, t := image.NewNRGBA(image.Rectangle{Max: Size(larger.Rect.Max, 1)}), transferOf(use.SRGB)
	columns := footprints(larger.Rect.Dx())
	for y, row := range footprints(larger.Rect.Dy()) {
		yield.IfDue()
		for x, column := range columns {
			var color mean
			var opacity float32
			for j, down := range row {
				for i, across := range column {
					at, weight := (2*y+j)*alpha.width+2*x+i, down*across
					opacity += weight * float32(alpha.values[at])
					if use.SeeThrough {
						weight *= float32(alpha.values[at]) + least
					}
					color = color.plus(t, larger.Pix[4*at:4*at+3], weight)
				}
			}
			texel := smaller.Pix[y*smaller.Stride+4*x:]
			color.store(t, texel)
			// Ties go up and down in turn, or each level would gain on the last.
			texel[3] = uint8(opacity + 0.49 + 0.02*float32((x+y)&1))
		}
	}
	return smaller
}

// footprints returns, for each texel along a side of the next level, the shares of the texels from twice its
// index on. At an odd length there are three.
func footprints(length int) [][]float32 {
	if length == 1 {
		return [][]float32{{1}}
	}
	all, halves := make([][]float32, length/2), []float32{0.5, 0.5}
	for i := range all {
		if all[i] = halves; length%2 == 1 {
			n := float32(length)
			all[i] = []float32{float32(len(all)-i) / n, float32(len(all)) / n, float32(i+1) / n}
		}
	}
	return all
}
