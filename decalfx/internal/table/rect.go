package table

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/camera"
)

// rectMargin is the pixels beside a projector whose depth gives the normal of those inside it.
const rectMargin = 3

// Screen finds where boxes appear in a view.
type Screen struct {
	size      image.Point
	eye       mgl32.Vec3
	near, far float32
	// These turn an offset from the eye into clip space's x, y and w, and the distance along the view's axis.
	rows [4]mgl32.Vec4
}

// NewScreen returns the screen of a view.
func NewScreen(view camera.View, size image.Point) Screen {
	x, y, _, w := view.ClipFromRelative().Rows()
	near, far := view.Range()
	return Screen{size, view.Position(), near, far, [4]mgl32.Vec4{x, y, w, view.Forward().Vec4(0)}}
}

// Rect returns the pixels in which a box can appear. The box is the cube from -1 to 1 under a transform,
// and the camera may be inside it.
func (s *Screen) Rect(m *mgl32.Mat4) image.Rectangle {
	const x, y, w, distance = 0, 1, 2, 3
	var corners [8][4]float32
	for k := range s.rows {
		r := &s.rows[k]
		along := func(a, b, c float32) float32 { return r[0]*a + r[1]*b + r[2]*c }
		// Subtracting first keeps the box precise far from the origin.
		centre := along(m[12]-s.eye[0], m[13]-s.eye[1], m[14]-s.eye[2]) + r[3]
		a, b, c := along(m[0], m[1], m[2]), along(m[4], m[5], m[6]), along(m[8], m[9], m[10])
		if k == distance && centre-mgl32.Abs(a)-mgl32.Abs(b)-mgl32.Abs(c) > s.far {
			return image.Rectangle{}
		}
		for i, offset := range [4]float32{-a - b, a - b, b - a, a + b} {
			corners[i][k], corners[i+4][k] = centre+offset-c, centre+offset+c
		}
	}

	inf := float32(math.Inf(1))
	left, right, bottom, top := inf, -inf, inf, -inf
	include := func(x, y, w float32) {
		x, y = x/w, y/w
		left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
	}
	// Clip w at the near plane: an edge's own arithmetic could round a tiny one to zero.
	nearW := s.rows[w][3] + s.near*s.rows[w].Dot(s.rows[distance])
	for i := range corners {
		a := &corners[i]
		if a[distance] < s.near {
			continue
		}
		include(a[x], a[y], a[w])
		for bit := 1; bit < len(corners); bit *= 2 {
			if b := &corners[i^bit]; b[distance] < s.near {
				t := (s.near - a[distance]) / (b[distance] - a[distance])
				include(a[x]+t*(b[x]-a[x]), a[y]+t*(b[y]-a[y]), nearW)
			}
		}
	}
	if !(left < 1 && bottom < 1 && right > -1 && top > -1) {
		return image.Rectangle{}
	}
	pixel := func(v float32, size int) int { return int(mgl32.Clamp(0.5+0.5*v, 0, 1) * float32(size)) }
	rect := image.Rect(pixel(left, s.size.X), pixel(-top, s.size.Y), pixel(right, s.size.X)+1, pixel(-bottom, s.size.Y)+1)
	return rect.Inset(-rectMargin).Intersect(image.Rectangle{Max: s.size})
}
