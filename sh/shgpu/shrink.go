package shgpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/equirect"
)

// shrink returns a usable copy of p, no larger than width by height, with the same energy. Towards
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
			mean := row.mean(centre, whole*step).Mul(1 - part).Add(row.mean(centre, (whole+1)*step).Mul(part))
			pixels = append(pixels, usable(narrow(mean)))
		}
	}
	return sh.Panorama{Width: to.Width, Height: to.Height, Pixels: pixels}
}

// cumulativeRow holds the sum of the pixels left of each edge.
type cumulativeRow []mgl64.Vec3

func (r cumulativeRow) add(pixels []mgl32.Vec3, share float64) {
	var sum mgl64.Vec3
	for x, pixel := range pixels {
		sum = sum.Add(widen(usable(pixel)).Mul(share))
		r[x+1] = r[x+1].Add(sum)
	}
}

func (r cumulativeRow) mean(centre, width float64) mgl64.Vec3 {
	return r.at(centre + width/2).Sub(r.at(centre - width/2)).Mul(1 / width)
}

// at interpolates the sum, and goes on round the sphere beyond either end.
func (r cumulativeRow) at(x float64) mgl64.Vec3 {
	width := len(r) - 1
	turns := math.Floor(x / float64(width))
	x -= turns * float64(width)
	i := min(int(x), width-1)
	return r[i].Add(r[i+1].Sub(r[i]).Mul(x - float64(i))).Add(r[width].Mul(turns))
}

func rowMean(p sh.Panorama, y int) mgl32.Vec3 {
	var sum mgl64.Vec3
	for _, pixel := range p.Pixels[y*p.Width:][:p.Width] {
		sum = sum.Add(widen(usable(pixel)))
	}
	return narrow(sum.Mul(1 / float64(p.Width)))
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
