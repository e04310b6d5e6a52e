package sh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// quadric is one channel as a polynomial of the direction d: mean + linear·d + d·(square d), where
// square is symmetric and has no trace. Each term is one band.
type quadric struct {
	mean   float64
	linear mgl64.Vec3
	square mgl64.Mat3
}

func (c *Coefficients) quadric(channel int) quadric {
	at := func(i int) float64 { return float64(c[i][channel]) }
	xy, yz, xz := at(4)*normProduct/2, at(5)*normProduct/2, at(7)*normProduct/2
	zonal, squares := at(6)*normZonal, at(8)*normSquares
	return quadric{
		mean:   at(0) * normConstant,
		linear: mgl64.Vec3{at(3), at(1), at(2)}.Mul(normLinear),
		square: mgl64.Mat3{squares - zonal, xy, xz, xy, -squares - zonal, yz, xz, yz, 2 * zonal},
	}
}

func (c *Coefficients) setQuadric(channel int, q quadric) {
	at := q.square.At
	for i, value := range [9]float64{
		q.mean / normConstant,
		q.linear.Y() / normLinear, q.linear.Z() / normLinear, q.linear.X() / normLinear,
		2 * at(0, 1) / normProduct, 2 * at(1, 2) / normProduct, at(2, 2) / (2 * normZonal),
		2 * at(0, 2) / normProduct, (at(0, 0) - at(1, 1)) / (2 * normSquares),
	} {
		c[i][channel] = float32(value)
	}
}

// minimum returns the least value on the sphere. This is the trust-region problem (Moré and Sorensen
// 1983): each shift that makes square positive definite gives a lower bound, and the bound is tight
// at the least such shift whose free minimum lies within the sphere.
func (q quadric) minimum() float64 {
	a, half := q.square, q.linear.Mul(0.5)
	size := math.Sqrt(a.Mul3(a).Trace()) + half.Len()
	low, high, bound := 0.0, 2*size, -2*size
	for range bisections {
		shift := (low + high) / 2
		if point, ok := solvePositive(a.Add(mgl64.Ident3().Mul(shift)), half); ok && point.Len() <= 1 {
			high, bound = shift, -shift-half.Dot(point)
		} else {
			low = shift
		}
	}
	return q.mean + bound
}

// solvePositive solves m x = b for a symmetric m, and reports whether m is positive definite.
func solvePositive(m mgl64.Mat3, b mgl64.Vec3) (x mgl64.Vec3, ok bool) {
	u, v, w := m.Cols()
	vw, wu, uv := v.Cross(w), w.Cross(u), u.Cross(v)
	determinant := u.Dot(vw)
	if !(u.X() > 0 && uv.Z() > 0 && determinant > 0) {
		return x, false
	}
	return mgl64.Vec3{vw.Dot(b), wu.Dot(b), uv.Dot(b)}.Mul(1 / determinant), true
}
