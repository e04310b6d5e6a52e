package shgpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/equirect"
)

// shrink returns a copy of p, no larger than width by height, with the same energy. Towards
// the poles, where pixels narrow, it blurs rows so that no detail is narrower than finest, which is a
// fraction of the equator.
func shrink(p sh.Panorama, width, height int, finest float64) sh.Panorama {
	from := equirect.Grid{Width: p.Width, Height: p.Height}
	to := equirect.Grid{Width: min(width, p.Width), Height: min(height, p.Height)}
	pixels := make([]mgl32.Vec3, 0, to.Width*to.Height)
	row := make(cumulativeRow, from.Width+1)
	step := float64(from.Width) / float64(to.Width)
	for y := range to.Height {
		clear(row)
		top, bottom := to.Top(y), to.Top(y+1)
		for source := y * from.Height / to.Height; source*to.Height < (y+1)*from.Height; source++ {
			share := (min(top, from.Top(source)) - max(bottom, from.Top(source+1))) / (top - bottom)
			row.add(p.Pixels[source*from.Width:][:from.Width], share)
		}
		radius := math.Sin(math.Pi * (float64(y) + 0.5) / float64(to.Height))
		// Boxes cover each pixel equally only if they are a whole number of steps wide.
		steps := min(max(finest/radius*float64(to.Width), 1), float64(to.Width))
		whole, part := math.Modf(steps)
		for x := range to.Width {
			centre := (float64(x) + 0.5) * step
			mean := sum3{}.plus(row.box(centre, whole*step), (1-part)/(whole*step))
			mean = mean.plus(row.box(centre, (whole+1)*step), part/((whole+1)*step))
			pixels = append(pixels, mean.vec())
		}
	}
	return sh.Panorama{Width: to.Width, Height: to.Height, Pixels: pixels}
}

// cumulativeRow holds the sum of the pixels left of each edge.
type cumulativeRow []sum3

func (r cumulativeRow) add(pixels []mgl32.Vec3, share float64) {
	var sum sum3
	for x := range pixels {
		sum = sum.plus(lightOf(&pixels[x]), share)
		r[x+1] = r[x+1].plus(sum, 1)
	}
}

// box returns the sum over a span, which may go on round the sphere beyond either end.
func (r cumulativeRow) box(centre, width float64) sum3 {
	return r.at(centre+width/2).plus(r.at(centre-width/2), -1)
}

func (r cumulativeRow) at(x float64) sum3 {
	width := len(r) - 1
	var turns float64
	for ; x < 0; turns-- {
		x += float64(width)
	}
	for ; x >= float64(width); turns++ {
		x -= float64(width)
	}
	i := int(x)
	return r[i].plus(r[i+1].plus(r[i], -1), x-float64(i)).plus(r[width], turns)
}

func rowMean(p sh.Panorama, y int) mgl32.Vec3 {
	var mean sum3
	for x := range p.Width {
		mean = mean.plus(lightOf(&p.Pixels[y*p.Width+x]), 1/float64(p.Width))
	}
	return mean.vec()
}
