package asset

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// localPose is one node's transform relative to its parent, and its morph weights.
type localPose struct {
	Transform
	weights []float32
}

func cloneLocalPoses(localPoses []localPose) []localPose {
	localPoses = slices.Clone(localPoses)
	for i := range localPoses {
		localPoses[i].weights = slices.Clone(localPoses[i].weights)
	}
	return localPoses
}

func (s *localPose) set(to *localPose) {
	s.Transform = to.Transform
	copy(s.weights, to.weights)
}

// fade moves the local pose a share of the way to another.
func (s *localPose) fade(to *localPose, share float64) {
	s.fadeNumbers(to, share)
	if s.Rotation != to.Rotation {
		slerp(rotationOf(&s.Rotation), rotationOf(&to.Rotation), share).store(&s.Rotation)
	}
}

func (s *localPose) fadeNumbers(to *localPose, share float64) {
	lerp(s.Position[:], s.Position[:], to.Position[:], share)
	lerp(s.Scale[:], s.Scale[:], to.Scale[:], share)
	lerp(s.weights, s.weights, to.weights, share)
}

// average takes another local pose into a running mean. The rotation stays a plain mean of quaternions, short of
// unit length, which unlike a chain of slerps does not depend on the order.
func (s *localPose) average(with *localPose, share float64) {
	s.fadeNumbers(with, share)
	q := with.Rotation
	if s.Rotation.Dot(q) < 0 {
		q = q.Scale(-1)
	}
	s.Rotation = s.Rotation.Add(q.Sub(s.Rotation).Scale(float32(share)))
}

// add applies the difference between two poses, scaled by times, as an additive layer does. It returns the rotation
// instead of applying it, as an axis times an angle: in that form a sum does not depend on the order.
func (s *localPose) add(from, to *localPose, times float64) mgl64.Vec3 {
	addDifference(s.Position[:], from.Position[:], to.Position[:], times)
	addDifference(s.weights, from.weights, to.weights, times)
	for i, scale := range from.Scale {
		if scale != 0 {
			s.Scale[i] *= 1 + (to.Scale[i]/scale-1)*float32(times)
		}
	}
	turn := widen(from.Rotation).Conjugate().Mul(widen(to.Rotation))
	if turn.W < 0 {
		turn = turn.Scale(-1)
	}
	sin := turn.V.Len()
	if sin == 0 || from.Rotation == to.Rotation {
		return mgl64.Vec3{}
	}
	return turn.V.Mul(2 * math.Atan2(sin, turn.W) * times / sin)
}

// turn rotates the local pose about its own axes, by an axis times an angle.
func (s *localPose) turn(by mgl64.Vec3) {
	if angle := by.Len(); angle != 0 {
		s.Rotation = narrow(widen(s.Rotation).Mul(mgl64.QuatRotate(angle, by.Mul(1/angle))))
	}
}

func addDifference(value, from, to []float32, times float64) {
	for i := range value {
		value[i] += (to[i] - from[i]) * float32(times)
	}
}

// inside returns a rotation about the parent's axes as one about the transform's own.
func (t *Transform) inside(turn mgl32.Quat) mgl32.Quat {
	turn.V = t.Rotation.Conjugate().Rotate(turn.V)
	for axis, scale := range t.Scale {
		if scale < 0 { // a mirror reverses the turns about the two axes that lie in it
			turn.V = turn.V.Mul(-1)
			turn.V[axis] *= -1
		}
	}
	return turn
}
