package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/engine"
	"github.com/sconce3d/sconce/app/widget"
)

// lens projects points and lines of the world, to draw them as UI over a view.
type lens struct {
	ui   *widget.UI
	view engine.View
	box  widget.Box
}

var axes = [3]mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (l *lens) depth(p mgl32.Vec3) float32 {
	return p.Sub(l.view.Transform.Position).Dot(l.view.Transform.Forward())
}

// halfHeight returns half of what is seen from bottom to top at a depth.
func (l *lens) halfHeight(depth float32) float32 {
	return l.view.Camera.HalfHeight + depth*float32(math.Tan(float64(l.view.Camera.FovY)/2))
}

func (l *lens) metresAPoint(at mgl32.Vec3) float32 {
	return 2 * l.halfHeight(max(l.depth(at), 1e-6)) / max(l.box.H, 1)
}

// point returns where a point shows, and whether it lies ahead.
func (l *lens) point(p mgl32.Vec3) (_ mgl32.Vec2, ahead bool) {
	eye := &l.view.Transform
	x, y, z := eye.Rotation.Conjugate().Rotate(p.Sub(eye.Position)).Elem()
	return l.box.At(0.5, 0.5).Add(mgl32.Vec2{x, -y}.Mul(l.box.H / 2 / l.halfHeight(max(-z, 1e-6)))), z < 0
}

// stroke draws the part of some lines that lies ahead.
func (l *lens) stroke(ink mgl32.Vec4, width float32, points ...mgl32.Vec3) {
	near := max(l.view.Camera.Near, 1e-4)
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		da, db := l.depth(a), l.depth(b)
		if da > db {
			a, b, da, db = b, a, db, da
		}
		if db > near {
			from, _ := l.point(a.Add(b.Sub(a).Mul(max(near-da, 0) / max(db-da, 1e-9))))
			to, _ := l.point(b)
			l.ui.Stroke(ink, width, from, to)
		}
	}
}

// circle returns the points of an ellipse with the half axes u and v.
func circle(centre, u, v mgl32.Vec3) (points []mgl32.Vec3) {
	const sides = 48
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		points = append(points, centre.Add(u.Mul(float32(cos))).Add(v.Mul(float32(sin))))
	}
	return points
}

func onPlane(ray engine.Ray, point, normal mgl32.Vec3) (_ mgl32.Vec3, meets bool) {
	distance := point.Sub(ray.Origin).Dot(normal) / ray.Direction.Dot(normal)
	return ray.At(distance), distance > 0 && distance < math.MaxFloat32
}
