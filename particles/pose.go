package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A pose is a rotation of unit length, followed by an offset.
type pose struct {
	offset   mgl32.Vec3
	rotation mgl32.Quat
}

func poseOf(e *Effect) (p pose) {
	p.set(&e.Offset, &e.Rotation)
	return p
}

// set scales q to unit length. Zero is no rotation.
func (p *pose) set(offset *mgl32.Vec3, q *mgl32.Quat) {
	p.offset = *offset
	x, y, z, w := float64(q.V[0]), float64(q.V[1]), float64(q.V[2]), float64(q.W)
	square := x*x + y*y + z*z + w*w
	if math.Abs(square-1) < 2e-7 {
		p.rotation = *q
		return
	}
	length := math.Sqrt(square)
	if length == 0 {
		w, length = 1, 1
	}
	s := 1 / length
	r := &p.rotation
	r.V[0], r.V[1], r.V[2], r.W = float32(x*s), float32(y*s), float32(z*s), float32(w*s)
}

func unitRotation(q mgl32.Quat) mgl32.Quat {
	var p pose
	p.set(&mgl32.Vec3{}, &q)
	return p.rotation
}

func (p *pose) is(other *pose) bool { return p.offset[0] == other.offset[0] && *p == *other }

func (p pose) apply(point mgl32.Vec3) mgl32.Vec3 { return p.rotation.Rotate(point).Add(p.offset) }

// towards returns the pose the fraction f of the way to another, turning the short way round.
func (p pose) towards(to pose, f float32) pose {
	if p.rotation.Dot(to.rotation) < 0 {
		p.rotation = p.rotation.Scale(-1)
	}
	return pose{
		p.offset.Add(to.offset.Sub(p.offset).Mul(f)),
		unitRotation(p.rotation.Add(to.rotation.Sub(p.rotation).Scale(f))),
	}
}

// chord bounds how far the change of rotation to another pose takes a point at a distance of 1.
func (p *pose) chord(to *pose) float32 {
	a, b := &p.rotation, &to.rotation
	side := sign(a.W*b.W + a.V[0]*b.V[0] + a.V[1]*b.V[1] + a.V[2]*b.V[2])
	x, y, z, w := a.V[0]-side*b.V[0], a.V[1]-side*b.V[1], a.V[2]-side*b.V[2], a.W-side*b.W
	return 2 * sqrt(x*x+y*y+z*z+w*w)
}

// allFinite reports whether no value is NaN or infinite.
func allFinite(values ...float32) bool {
	var sum float32
	for _, v := range values {
		sum += v * 0
	}
	return sum == 0
}

func quatVec(q mgl32.Quat) mgl32.Vec4 { return mgl32.Vec4{q.V[0], q.V[1], q.V[2], q.W} }

// store writes the pose into a record, without the copies that values would cost.
func (p *pose) store(offset *mgl32.Vec3, rotation *mgl32.Vec4) {
	*offset = p.offset
	rotation[0], rotation[1], rotation[2], rotation[3] = p.rotation.V[0], p.rotation.V[1], p.rotation.V[2], p.rotation.W
}

func vecQuat(v mgl32.Vec4) mgl32.Quat { return mgl32.Quat{W: v[3], V: v.Vec3()} }
