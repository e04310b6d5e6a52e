package asset

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// stance is a node's transform and weights.
type stance struct {
	Transform
	weights []float32
}

func cloneStances(stances []stance) []stance {
	stances = slices.Clone(stances)
	for i := range stances {
		stances[i].weights = slices.Clone(stances[i].weights)
	}
	return stances
}

func (s *stance) set(to *stance) {
	s.Transform = to.Transform
	copy(s.weights, to.weights)
}

// fade moves the stance a share of the way to another.
func (s *stance) fade(to *stance, share float64) {
	s.fadeNumbers(to, share)
	if s.Rotation != to.Rotation {
		slerp(rotationOf(&s.Rotation), rotationOf(&to.Rotation), share).store(&s.Rotation)
	}
}

func (s *stance) fadeNumbers(to *stance, share float64) {
	lerp(s.Position[:], s.Position[:], to.Position[:], share)
	lerp(s.Scale[:], s.Scale[:], to.Scale[:], share)
	lerp(s.weights, s.weights, to.weights, share)
}

// average takes another stance into a running mean. The rotation stays a plain mean of quaternions, short of
// unit length, which unlike a chain of slerps does not depend on the order.
func (s *stance) average(with *stance, share float64) {
	s.fadeNumbers(with, share)
	q := with.Rotation
	if s.Rotation.Dot(q) < 0 {
		q = q.Scale(-1)
	}
	s.Rotation = s.Rotation.Add(q.Sub(s.Rotation).Scale(float32(share)))
}

// add changes the stance as one changes into another, a number of times over. It returns the turn, as
// an axis times an angle: turns that are summed in that form do not depend on their order.
func (s *stance) add(from, to *stance, times float64) mgl64.Vec3 {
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

// turn rotates the stance about its own axes, by an axis times an angle.
func (s *stance) turn(by mgl64.Vec3) {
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
