package sh

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// ErrImageSize means that an image is empty, or that its size and its pixels disagree.
var ErrImageSize = errors.New("wrong image size")

// Panorama is an equirectangular image of linear radiance, in rows from the top. Its top edge is +Y,
// its middle is -Z, and +X is a quarter of the width right of that. One pixel makes a uniform sky.
type Panorama struct {
	Width, Height int
	Pixels        []mgl32.Vec3
}

// Validate returns [ErrImageSize] unless the panorama has Width times Height pixels, and at least one.
func (p Panorama) Validate() error { return validateImage("panorama", p.Width, p.Height, p.Pixels) }

// Cubemap is six square images of linear radiance, as a WebGPU cube texture holds them: the faces
// +X, -X, +Y, -Y, +Z and -Z, each in rows from the top.
type Cubemap struct {
	// Size is the side of each face, in texels.
	Size  int
	Faces [6][]mgl32.Vec3
}

func validateImage(name string, width, height int, pixels []mgl32.Vec3) error {
	if width < 1 || height < 1 || len(pixels)%width != 0 || len(pixels)/width != height {
		return fmt.Errorf("%w: a %s of %dx%d with %d pixels", ErrImageSize, name, width, height, len(pixels))
	}
	return nil
}

// cubeDirection returns the point of the cube [-1, 1]³ that is at (s, t) on a face; t runs down.
func cubeDirection(face int, s, t float32) mgl32.Vec3 {
	return [6]mgl32.Vec3{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}[face]
}
