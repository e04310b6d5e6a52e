package camera

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Frustum is six planes in world space: left, right, bottom, top, and the two ends of the depth
// range. A plane is a unit normal that points inwards and an offset, so its dot product with
// (x, y, z, 1) is a signed distance. An infinite projection's far plane is (0, 0, 0, 1).
type Frustum [6]mgl32.Vec4

// Frustum returns the volume that the view sees.
func (v View) Frustum() Frustum {
	// Double precision, because the planes are differences of nearly equal rows.
	var clip, view mgl64.Mat4
	for i := range clip {
		clip[i], view[i] = float64(v.ClipFromView[i]), float64(v.ViewFromWorld[i])
	}
	x, y, z, w := clip.Mul4(view).Rows()
	var frustum Frustum
	for i, plane := range [6]mgl64.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		frustum[i] = mgl32.Vec4{3: 1}
		if length := plane.Vec3().Len(); length > 0 {
			for k := range plane {
				frustum[i][k] = float32(plane[k] / length)
			}
		}
	}
	return frustum
}

// TouchesSphere reports whether a sphere may be inside. It errs only towards true, near the edges.
func (f *Frustum) TouchesSphere(centre mgl32.Vec3, radius float32) bool {
	for i := range f {
		p := &f[i]
		if !(p[0]*centre[0]+p[1]*centre[1]+p[2]*centre[2]+p[3] >= -radius) {
			return false
		}
	}
	return true
}

// TouchesBox reports whether a box may be inside. The box is the cube from -1 to 1 under an affine
// transform. It errs only towards true, near the edges.
func (f *Frustum) TouchesBox(worldFromBox mgl32.Mat4) bool {
	x, y, z, centre := worldFromBox.Cols()
	for _, p := range f {
		reach := mgl32.Abs(p.Dot(x)) + mgl32.Abs(p.Dot(y)) + mgl32.Abs(p.Dot(z))
		if !(p.Dot(centre) >= -reach) {
			return false
		}
	}
	return true
}
