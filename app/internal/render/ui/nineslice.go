package ui

import (
	"image"
	"math"
)

// addSlices adds a picture as nine quads. The border is in its texels, and scale is pixels a texel.
func (l *quadList) addSlices(q quad, b box, from *sheet, texels image.Point, border [4]float32, scale float64) {
	size := [2]float64{float64(texels.X), float64(texels.Y)}
	var widths box
	for axis, side := range size {
		near, far := max(float64(border[axis]), 0), max(float64(border[axis+2]), 0)
		fit := min(side/(near+far), 1)
		widths[axis], widths[axis+2] = near*fit, far*fit
		// All four corners shrink alike, so that they keep their shape.
		scale = min(scale, (b[axis+2]-b[axis])/(widths[axis]+widths[axis+2]))
	}
	var cuts, uvs [2][4]float64
	for axis, side := range size {
		near, far := widths[axis], widths[axis+2]
		// Slices meet between pixels, so that none is blended twice or left out.
		start, end := math.Round(b[axis]), math.Round(b[axis+2])
		first := min(start+math.Round(near*scale), end)
		cuts[axis] = [4]float64{start, first, max(end-math.Round(far*scale), first), end}
		uvs[axis] = [4]float64{0, near / side, 1 - far/side, 1}
	}
	outline := box{cuts[0][0], cuts[1][0], cuts[0][3], cuts[1][3]}
	for i := range 9 {
		x, y := i%3, i/3
		slice, uv := box{cuts[0][x], cuts[1][y], cuts[0][x+1], cuts[1][y+1]}, box{uvs[0][x], uvs[1][y], uvs[0][x+1], uvs[1][y+1]}
		if l.shows(slice) {
			unorm := func(i int) uint32 { return uint32(math.Round(uv[i] * math.MaxUint16)) }
			q.Slice = [2]uint32{unorm(0) | unorm(1)<<16, unorm(2) | unorm(3)<<16}
			l.addPart(q, outline, slice, uv, from)
		}
	}
}
