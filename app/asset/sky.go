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
	// Atmosphere, if not nil, makes the sky a physical one, in place of the panorama.
	Atmosphere *Atmosphere
}

// Atmosphere is the Earth's clear air, lit by the sun and by a full moon opposite it. Unlike a panorama
// it may change in every tick. Their direct light is not part of it: engine.Daylight returns both.
type Atmosphere struct {
	// TowardSun may have any length. If it is zero or not finite, the sun is straight up.
	TowardSun mgl32.Vec3
	// Haze is the strength of aerial perspective, up to 1000: 0 is none, and 1 is clear air. At 10, an object 1.5 km
	// away loses half its light, and the horizon is paler to match.
	Haze float32
	// NoDiscs leaves the sun and the moon themselves out of the picture.
	NoDiscs bool
}

// UniformSky returns a sky of the same radiance in every direction.
func UniformSky(radiance mgl32.Vec3) *Sky {
	return &Sky{Panorama: Radiance{Width: 1, Height: 1, Pixels: []mgl32.Vec3{radiance}}}
}
