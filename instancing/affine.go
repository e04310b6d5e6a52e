package instancing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// affine is the first three rows of a transform.
type affine [3]mgl32.Vec4

func (a *affine) set(m *mgl32.Mat4) {
	a[0][0], a[0][1], a[0][2], a[0][3] = m[0], m[4], m[8], m[12]
	a[1][0], a[1][1], a[1][2], a[1][3] = m[1], m[5], m[9], m[13]
	a[2][0], a[2][1], a[2][2], a[2][3] = m[2], m[6], m[10], m[14]
}

func (a *affine) is(m *mgl32.Mat4) bool {
	return a[0][3] == m[12] && a[1][3] == m[13] && a[2][3] == m[14] && a[0][0] == m[0] && a[0][1] == m[4] && a[0][2] == m[8] &&
		a[1][0] == m[1] && a[1][1] == m[5] && a[1][2] == m[9] && a[2][0] == m[2] && a[2][1] == m[6] && a[2][2] == m[10]
}

func (a *affine) get(m *mgl32.Mat4) {
	m[0], m[4], m[8], m[12] = a[0][0], a[0][1], a[0][2], a[0][3]
	m[1], m[5], m[9], m[13] = a[1][0], a[1][1], a[1][2], a[1][3]
	m[2], m[6], m[10], m[14] = a[2][0], a[2][1], a[2][2], a[2][3]
	m[3], m[7], m[11], m[15] = 0, 0, 0, 1
}

// classify reports whether a transform is finite and leaves a surface some area, and if so whether
// it mirrors. In double precision no product of three float32s overflows or underflows.
func classify(m *mgl32.Mat4) (drawable, mirrored bool) {
	xx, xy, xz := float64(m[0]), float64(m[4]), float64(m[8])
	yx, yy, yz := float64(m[1]), float64(m[5]), float64(m[9])
	zx, zy, zz := float64(m[2]), float64(m[6]), float64(m[10])
	cx, cy, cz := yy*zz-yz*zy, yz*zx-yx*zz, yx*zy-yy*zx
	determinant := xx*cx + xy*cy + xz*cz
	if !(math.Abs(determinant+float64(m[12]*0+m[13]*0+m[14]*0)) <= math.MaxFloat64) {
		return false, false
	}
	if determinant != 0 {
		return true, determinant < 0
	}
	return cx != 0 || cy != 0 || cz != 0 ||
		xy*yz != xz*yy || xz*yx != xx*yz || xx*yy != xy*yx ||
		xy*zz != xz*zy || xz*zx != xx*zz || xx*zy != xy*zx, false
}
