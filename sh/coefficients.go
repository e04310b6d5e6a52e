package sh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Coefficients is an RGB function on the sphere, as three bands of spherical harmonics. The package comment gives their
// order and signs. The zero value is black.
type Coefficients [9]mgl32.Vec3

// The factors that make the basis orthonormal.
const (
	normConstant = 0.5 / math.SqrtPi
	normLinear   = 1.7320508075688772 * normConstant // √3
	normProduct  = 3.872983346207417 * normConstant  // √15
	normZonal    = 2.23606797749979 / 2 * normConstant
	normSquares  = normProduct / 2
)

// bandOf is the band of each coefficient.
var bandOf = [9]int{0, 1, 1, 1, 2, 2, 2, 2, 2}

// moments holds 1, x, y, z and their products: at one direction, or integrated over a region.
type moments struct {
	one, x, y, z           float64
	xx, yy, zz, xy, yz, xz float64
}

func momentsAt(direction mgl32.Vec3) moments {
	x, y, z := float64(direction[0]), float64(direction[1]), float64(direction[2])
	return moments{1, x, y, z, x * x, y * y, z * z, x * y, y * z, x * z}
}

func (m moments) basis() [9]float64 {
	return [9]float64{
		normConstant * m.one,
		normLinear * m.y, normLinear * m.z, normLinear * m.x,
		normProduct * m.xy, normProduct * m.yz, normZonal * (3*m.zz - m.one), normProduct * m.xz, normSquares * (m.xx - m.yy),
	}
}

// Evaluate returns the function's value in a unit direction.
func (c Coefficients) Evaluate(direction mgl32.Vec3) (value mgl32.Vec3) {
	for i, basis := range momentsAt(direction).basis() {
		value = value.Add(c[i].Mul(float32(basis)))
	}
	return value
}

// Irradiance convolves radiance with the clamped cosine (Ramamoorthi and Hanrahan 2001). Evaluated at
// a normal, the result is the light that falls on that surface: π L under a uniform radiance L.
func (c Coefficients) Irradiance() Coefficients {
	return c.scaleBands([3]float32{math.Pi, 2 * math.Pi / 3, math.Pi / 4})
}

func (c Coefficients) scaleBands(factors [3]float32) Coefficients {
	for i, band := range bandOf {
		c[i] = c[i].Mul(factors[band])
	}
	return c
}
