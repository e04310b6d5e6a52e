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

func poseOf(e *Effect) pose { return pose{e.Offset, unitRotation(e.Rotation)} }

// unitRotation scales q to unit length. Zero is no rotation.
func unitRotation(q mgl32.Quat) mgl32.Quat {
	x, y, z, w := float64(q.V[0]), float64(q.V[1]), float64(q.V[2]), float64(q.W)
	length := math.Sqrt(x*x + y*y + z*z + w*w)
	if length == 0 {
		return mgl32.Quat{W: 1}
	}
	s := 1 / length
	return mgl32.Quat{W: float32(w * s), V: mgl32.Vec3{float32(x * s), float32(y * s), float32(z * s)}}
}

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

// allFinite reports whether no value is NaN or infinite.
func allFinite(values ...float32) bool {
	var sum float32
	for _, v := range values {
		sum += v * 0
	}
	return sum == 0
}

func quatVec(q mgl32.Quat) mgl32.Vec4 { return mgl32.Vec4{q.V[0], q.V[1], q.V[2], q.W} }

func vecQuat(v mgl32.Vec4) mgl32.Quat { return mgl32.Quat{W: v[3], V: v.Vec3()} }
