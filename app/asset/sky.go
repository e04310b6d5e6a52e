package asset

import "github.com/go-gl/mathgl/mgl32"

// Radiance is an image of linear light, in rows from the top.
type Radiance struct {
	Width, Height int
	Pixels        []mgl32.Vec3
}

// Sky is the background, and the light that comes from it.
type Sky struct {
	// Panorama is equirectangular: its top row is +Y, its middle column is -Z, and +X is a quarter
	// of the width right of that. A single pixel makes a uniform sky.
	Panorama Radiance
}

// UniformSky returns a sky of the same radiance in every direction.
func UniformSky(radiance mgl32.Vec3) *Sky {
	return &Sky{Panorama: Radiance{Width: 1, Height: 1, Pixels: []mgl32.Vec3{radiance}}}
}
