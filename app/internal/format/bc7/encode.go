package bc7

import (
	"image"
	"math"

	"github.com/sconce3d/sconce/gpu/parallel"
	"github.com/sconce3d/sconce/gpu/yield"
)

// Encode compresses an image. It is quick rather than thorough: each block has one line.
func Encode(img *image.NRGBA) []byte {
	count := Blocks(img.Rect.Size())
	blocks := make([]byte, count.X*count.Y*BlockBytes)
	Amend(blocks, nil, img)
	return blocks
}

// Amend compresses again those of an image's blocks that differ from before. With no image before, all do.
func Amend(blocks []byte, before, after *image.NRGBA) {
	across := Blocks(after.Rect.Size()).X
	parallel.Ranges(len(blocks)/BlockBytes, func(first, end int) {
		for i := first; i < end; i++ {
			yield.Every(i)
			if t := texelsAt(after, i%across, i/across); before == nil || t != texelsAt(before, i%across, i/across) {
				b := t.fit()
				b.Pack((*[BlockBytes]byte)(blocks[i*BlockBytes:]))
			}
		}
	})
}

type texels [16]Color

// texelsAt repeats an image's last column and row where a block reaches beyond it.
func texelsAt(img *image.NRGBA, x, y int) (t texels) {
	last := img.Rect.Size().Sub(image.Pt(1, 1))
	for i := range t {
		t[i] = Color(img.Pix[min(4*y+i/4, last.Y)*img.Stride+4*min(4*x+i%4, last.X):])
	}
	return t
}

// channels is a set of them, as 1 for each member.
type channels = vector

var rgba, rgb, alphaAlone = channels{1, 1, 1, 1}, channels{1, 1, 1, 0}, channels{0, 0, 0, 1}

// fit returns the best of the modes with one line.
func (t *texels) fit() Block {
	var points [16]vector
	evenAlpha := true
	for i, texel := range t {
		points[i], evenAlpha = vectorOf(texel), evenAlpha && texel[3] == t[0][3]
	}
	best, least := Block{Mode: 6, Ends: [3][2]Color{lineThrough(&points, rgba)}}, float32(0)
	best.round()
	if best.Indices, least = project(&points, rgba, best.Ends[0], 4); evenAlpha && best.Ends[0][0][3] == t[0][3] && best.Ends[0][1][3] == t[0][3] {
		return best
	}
	ends, alphaEnds := lineThrough(&points, rgb), lineThrough(&points, alphaAlone)
	ends[0][3], ends[1][3] = alphaEnds[0][3], alphaEnds[1][3]
	for _, mode := range [...]int{4, 5} {
		b := Block{Mode: mode, Ends: [3][2]Color{ends}}
		b.round()
		var colorError, alphaError float32
		b.Indices, colorError = project(&points, rgb, b.Ends[0], modes[mode].indexBits)
		b.AlphaIndices, alphaError = project(&points, alphaAlone, b.Ends[0], modes[mode].alphaIndexBits)
		if colorError+alphaError < least {
			best, least = b, colorError+alphaError
		}
	}
	return best
}

// lineThrough returns the ends of the points' principal axis.
func lineThrough(points *[16]vector, of channels) [2]Color {
	var mean, axis vector
	for _, p := range points {
		mean = mean.plus(p, 1.0/16)
	}
	var offsets [16]vector
	for i, p := range points {
		if offsets[i] = p.plus(mean, -1).times(of); offsets[i].dot(offsets[i]) > axis.dot(axis) {
			axis = offsets[i]
		}
	}
	if axis == (vector{}) {
		return [2]Color{mean.color(), mean.color()}
	}
	// From the farthest point, one step of the power method is close enough.
	var better vector
	for _, offset := range &offsets {
		better = better.plus(offset, offset.dot(axis))
	}
	axis = vector{}.plus(better, 1/float32(math.Sqrt(float64(better.dot(better)))))
	var low, high float32
	for _, offset := range &offsets {
		low, high = min(low, offset.dot(axis)), max(high, offset.dot(axis))
	}
	return [2]Color{mean.plus(axis, low).color(), mean.plus(axis, high).color()}
}

// project returns the points' indices on a line, and their squared error.
func project(points *[16]vector, of channels, ends [2]Color, bits uint) (indices uint64, squares float32) {
	last, start := int(1)<<bits-1, vectorOf(ends[0])
	step := vector{}.plus(vectorOf(ends[1]).plus(start, -1).times(of), 1/float32(last))
	scale := 1 / (step.dot(step) + 1e-6)
	for i, p := range points {
		offset := p.plus(start, -1).times(of)
		index := min(max(int(offset.dot(step)*scale+0.5), 0), last)
		miss := offset.plus(step, -float32(index))
		indices, squares = indices|uint64(index)<<(bits*uint(i)&63), squares+miss.dot(miss)
	}
	return indices, squares
}
