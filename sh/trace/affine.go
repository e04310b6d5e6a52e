package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// affine is the columns of a transform that has an inverse, or else the zero value.
type affine [4]mgl32.Vec3

func affineOf(m mgl32.Mat4) affine {
	a := affine{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}
	for i := range 3 {
		// A floor is often scaled to no height, and is still drawn. It gets a little back.
		if a[i] == (mgl32.Vec3{}) {
			across := a[(i+1)%3].Cross(a[(i+2)%3])
			a[i] = across.Mul(1e-6 / float32(math.Sqrt(float64(across.Len()))))
		}
	}
	if !near(a[0]) || !near(a[1]) || !near(a[2]) || !near(a[3]) || math.Abs(a.det()) < 1e-30 {
		return affine{}
	}
	return a
}

// apply returns where a point goes, as seen from an origin. It rounds only once.
func (a *affine) apply(p, origin mgl32.Vec3) (to mgl32.Vec3) {
	for i := range to {
		to[i] = float32(float64(a[0][i])*float64(p[0]) + float64(a[1][i])*float64(p[1]) + float64(a[2][i])*float64(p[2]) +
			(float64(a[3][i]) - float64(origin[i])))
	}
	return to
}

// cofactor returns where a unit of area goes that faces along an axis.
func (a *affine) cofactor(axis int) mgl64.Vec3 {
	return widen(a[(axis+1)%3]).Cross(widen(a[(axis+2)%3]))
}

func (a *affine) det() float64 { return widen(a[0]).Dot(a.cofactor(0)) }

// inverseRows returns the rows of the inverse of the linear part, each followed by a number of last.
func (a *affine) inverseRows(last mgl32.Vec3) (rows [3]mgl32.Vec4) {
	scale := 1 / a.det()
	for i := range rows {
		row := a.cofactor(i)
		rows[i] = mgl32.Vec4{float32(row[0] * scale), float32(row[1] * scale), float32(row[2] * scale), last[i]}
	}
	return rows
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
