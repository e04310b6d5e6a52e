package camera

import "github.com/go-gl/mathgl/mgl32"

// CubeFace returns the axes of one of six cameras that together see every direction. Faces 0 to 5 look
// along +X, +Y, +Z, -X, -Y and -Z, and none is mirrored. That is not the order of a cube texture's
// layers: it is one whose axes a shader finds with no table.
func CubeFace(face int) (right, up, forward mgl32.Vec3) {
	axis, side := face%3, float32(1-face/3*2)
	right[(axis+2)%3], up[(axis+1)%3], forward[axis] = side, 1, side
	return right, up, forward
}
