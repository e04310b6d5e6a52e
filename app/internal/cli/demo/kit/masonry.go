package kit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Column returns a Tuscan column that stands on the origin, without the square slabs at its ends.
func Column(height, radius float32) *asset.Mesh {
	var outline []mgl32.Vec2
	roll := func(out, y, size float32) {
		for i := range 6 {
			cos, sin := Circle(float32(i)/10 - 0.25)
			outline = append(outline, mgl32.Vec2{radius * (out + size*cos), y + radius*size*sin})
		}
	}
	roll(1.25, 0.2*radius, 0.2)
	roll(1.1, 0.55*radius, 0.12)
	for i := range 7 {
		t := float32(i) / 6
		outline = append(outline, mgl32.Vec2{radius * (1 - 0.17*t*t), 0.7*radius + t*(height-2.2*radius)})
	}
	roll(0.9, height-1.38*radius, 0.09)
	for i := range 6 {
		t := float32(i) / 5
		outline = append(outline, mgl32.Vec2{radius * (0.85 + 0.6*t*t), height - 1.25*radius*(1-t)})
	}
	return Lathe(28, outline...)
}

// Arch returns the wall over a round arch that springs from the X axis, up to a height above that.
func Arch(span, height, depth float32) *asset.Mesh {
	const steps = 24
	return Sheet(steps, 5, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		turned := (float32(min(max(column, 0), steps))/steps - 0.5) / 2
		cos, sin := Circle(turned)
		p := mgl32.Vec3{span / 2 * sin, span / 2 * cos, depth * (float32(row/3) - 0.5)}
		switch row {
		case 0, 5:
			p[1] = height
		case 2, 3:
			return p, mgl32.Vec2{p.Z(), math.Pi * span * turned}
		}
		return p, mgl32.Vec2{p.X(), -p.Y()}
	})
}

// Vault returns the underside of a sail vault, which springs from the corners of a square bay.
func Vault(bay float32) *asset.Mesh {
	const steps = 20
	across := func(i int) float32 {
		_, sin := Circle((float32(min(max(i, 0), steps))/steps - 0.5) / 2)
		return sin * bay / 2
	}
	return Sheet(steps, steps, func(column, row int) (mgl32.Vec3, mgl32.Vec2) {
		x, z := across(column), across(row)
		return mgl32.Vec3{x, float32(math.Sqrt(float64(max(bay*bay/2-x*x-z*z, 0)))), z}, mgl32.Vec2{x, z}
	})
}
