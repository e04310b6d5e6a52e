package sh

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Rotated returns the function turned by a unit quaternion: what lay in direction d now lies in
// rotation.Rotate(d).
func (c Coefficients) Rotated(rotation mgl32.Quat) Coefficients {
	var turn mgl64.Mat3
	for i, value := range rotation.Mat4().Mat3() {
		turn[i] = float64(value)
	}
	for channel := range 3 {
		q := c.quadric(channel)
		q.linear, q.square = turn.Mul3x1(q.linear), turn.Mul3(q.square).Mul3(turn.Transpose())
		c.setQuadric(channel, q)
	}
	return c
}
