package trace

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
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
func (a *affine) apply(p, origin mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
	along := func(i int) float32 {
		return float32(float64(a[0][i])*x + float64(a[1][i])*y + float64(a[2][i])*z + (float64(a[3][i]) - float64(origin[i])))
	}
	return mgl32.Vec3{along(0), along(1), along(2)}
}

// cofactor returns where a unit of area goes that faces along an axis.
func (a *affine) cofactor(axis int) wide { return widen(&a[(axis+1)%3]).cross(widen(&a[(axis+2)%3])) }

func (a *affine) det() float64 { return widen(&a[0]).dot(widen(&a[1]).cross(widen(&a[2]))) }

// inverseRows returns the rows of the inverse of the linear part, each followed by a number of last.
func (a *affine) inverseRows(last mgl32.Vec3) (rows [3]mgl32.Vec4) {
	scale := 1 / a.det()
	for i := range rows {
		row, to := a.cofactor(i), &rows[i]
		to[0], to[1], to[2], to[3] = float32(row.x*scale), float32(row.y*scale), float32(row.z*scale), last[i]
	}
	return rows
}

// wide is a vector in double precision. It is a struct because Go keeps those in registers, and not arrays.
type wide struct{ x, y, z float64 }

func widen(v *mgl32.Vec3) wide { return wide{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a wide) dot(b wide) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a wide) cross(b wide) wide {
	return wide{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func (a wide) length() float64 { return math.Sqrt(a.dot(a)) }
