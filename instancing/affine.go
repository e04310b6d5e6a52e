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

func (a *affine) mat4() mgl32.Mat4 { return mgl32.Mat4FromRows(a[0], a[1], a[2], mgl32.Vec4{3: 1}) }

// classify reports whether the transform is finite and leaves a surface some area, and if so whether
// it mirrors. In double precision no product of three float32s overflows or underflows.
func (a *affine) classify() (drawable, mirrored bool) {
	xx, xy, xz := float64(a[0][0]), float64(a[0][1]), float64(a[0][2])
	yx, yy, yz := float64(a[1][0]), float64(a[1][1]), float64(a[1][2])
	zx, zy, zz := float64(a[2][0]), float64(a[2][1]), float64(a[2][2])
	cx, cy, cz := yy*zz-yz*zy, yz*zx-yx*zz, yx*zy-yy*zx
	determinant := xx*cx + xy*cy + xz*cz
	if !(math.Abs(determinant+float64(a[0][3])+float64(a[1][3])+float64(a[2][3])) <= math.MaxFloat64) {
		return false, false
	}
	if determinant != 0 {
		return true, determinant < 0
	}
	return cx != 0 || cy != 0 || cz != 0 ||
		xy*yz != xz*yy || xz*yx != xx*yz || xx*yy != xy*yx ||
		xy*zz != xz*zy || xz*zx != xx*zz || xx*zy != xy*zx, false
}
