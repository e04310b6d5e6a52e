package shgpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh"
	"github.com/sconce3d/sconce/sh/internal/equirect"
)

// takeSun removes the brightest spot from p, and returns it as a directional light. In three bands
// a sun would be a sixth too dim on one side of a sphere and leak into the other; alone, its cosine
// is exact. A smooth sky has no such spot, and neither has one whose pixels are too big for points.
func takeSun(p sh.Panorama) (toward, lux mgl32.Vec3) {
	if 2*math.Pi/float64(min(p.Width, 2*p.Height)) > 2*sunRadius {
		return toward, lux
	}
	grid := equirect.Grid{Width: p.Width, Height: p.Height}
	var mean, peak float64
	var peakX, peakY int
	for y := range p.Height {
		share := grid.SolidAngle(y) / (4 * math.Pi)
		for x := range p.Width {
			value := lightOf(&p.Pixels[y*p.Width+x]).brightest()
			mean += value * share
			if value > peak {
				peak, peakX, peakY = value, x, y
			}
		}
	}
	axis, threshold := grid.Direction(peakX, peakY), sunContrast*mean
	rows := int(math.Ceil(sunRadius / math.Pi * float64(p.Height)))
	var centre, total sum3
	for i := max(peakY-rows, 0) * p.Width; i < min(peakY+rows+1, p.Height)*p.Width; i++ {
		x, y, light := i%p.Width, i/p.Width, lightOf(&p.Pixels[i])
		if light.brightest() <= threshold {
			continue
		}
		if d := grid.Direction(x, y); float64(d.Dot(axis)) > math.Cos(sunRadius) {
			left := threshold / light.brightest()
			p.Pixels[i] = sum3{}.plus(light, left).vec()
			taken := (1 - left) * grid.SolidAngle(y)
			total = total.plus(light, taken)
			centre = centre.plus(sum3{float64(d[0]), float64(d[1]), float64(d[2])}, taken*light.brightest()/mean)
		}
	}
	if total == (sum3{}) {
		return toward, lux
	}
	return centre.vec().Normalize(), total.vec()
}
