package shgpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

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
	var mean float64
	var peak float32
	var axis mgl32.Vec3
	for y := range p.Height {
		share := grid.SolidAngle(y) / (4 * math.Pi)
		for x, pixel := range p.Pixels[y*p.Width:][:p.Width] {
			value := brightest(pixel)
			mean += float64(value) * share
			if value > peak {
				peak, axis = value, grid.Direction(x, y)
			}
		}
	}
	threshold := float32(sunContrast * mean)
	var centre, total mgl64.Vec3
	for i, pixel := range p.Pixels {
		value := brightest(pixel)
		if value <= threshold {
			continue
		}
		x, y := i%p.Width, i/p.Width
		if direction := grid.Direction(x, y); float64(direction.Dot(axis)) > math.Cos(sunRadius) {
			p.Pixels[i] = pixel.Mul(threshold / value)
			excess := widen(pixel.Sub(p.Pixels[i])).Mul(grid.SolidAngle(y))
			total, centre = total.Add(excess), centre.Add(widen(direction).Mul(excess.Len()))
		}
	}
	if centre.Len() == 0 {
		return toward, lux
	}
	return narrow(centre.Normalize()), narrow(total)
}
