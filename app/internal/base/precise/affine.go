package precise

import (
	"github.com/go-gl/mathgl/mgl32"
)

// These run for each thing that moves. They work in place, as Go copies a matrix more slowly than it multiplies one.

// Compose sets a matrix that scales, then rotates, then moves.
func Compose(m *mgl32.Mat4, position *mgl32.Vec3, rotation *mgl32.Quat, scale *mgl32.Vec3) {
	w, x, y, z := rotation.W, rotation.V[0], rotation.V[1], rotation.V[2]
	sx, sy, sz := scale[0], scale[1], scale[2]
	m[0], m[1], m[2], m[3] = (1-2*y*y-2*z*z)*sx, (2*x*y+2*w*z)*sx, (2*x*z-2*w*y)*sx, 0
	m[4], m[5], m[6], m[7] = (2*x*y-2*w*z)*sy, (1-2*x*x-2*z*z)*sy, (2*y*z+2*w*x)*sy, 0
	m[8], m[9], m[10], m[11] = (2*x*z+2*w*y)*sz, (2*y*z-2*w*x)*sz, (1-2*x*x-2*y*y)*sz, 0
	m[12], m[13], m[14], m[15] = position[0], position[1], position[2], 1
}

// Multiply sets a matrix to the product of two others, which are affine. It works in 64 bits.
func Multiply[MP ~[16]P, MA ~[16]A, MB ~[16]B, P, A, B float32 | float64](product *MP, a *MA, b *MB) {
	for row := range 3 {
		x, y, z := float64((*a)[row]), float64((*a)[4+row]), float64((*a)[8+row])
		(*product)[row] = P(x*float64((*b)[0]) + y*float64((*b)[1]) + z*float64((*b)[2]))
		(*product)[4+row] = P(x*float64((*b)[4]) + y*float64((*b)[5]) + z*float64((*b)[6]))
		(*product)[8+row] = P(x*float64((*b)[8]) + y*float64((*b)[9]) + z*float64((*b)[10]))
		(*product)[12+row] = P(x*float64((*b)[12]) + y*float64((*b)[13]) + z*float64((*b)[14]) + float64((*a)[12+row]))
	}
	(*product)[3], (*product)[7], (*product)[11], (*product)[15] = 0, 0, 0, 1
}
