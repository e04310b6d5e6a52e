package asset

import "github.com/go-gl/mathgl/mgl32"

// Fog is air that scatters light. The zero value is none.
type Fog struct {
	// Density is the extinction, per metre: after 1 / Density metres, 37% of a light is left.
	Density float32
	// Color is the scattering albedo: the fraction of the lost light that is scattered, and not absorbed. Default:
	// white.
	Color mgl32.Vec3
	// Anisotropy is Henyey and Greenstein's g, from -0.95 to 0.95. Above 0 light is scattered forwards.
	Anisotropy float32
	// Falloff, if above 0, thins the fog exponentially above Height: to 37% every Falloff metres.
	Height, Falloff float32
	// Noise, from 0 to 1, makes it patchy, and keeps its mean density.
	Noise float32
	// NoiseSize is the patches' width, in metres. Default: 10.
	NoiseSize float32
	// Wind moves the patches, in metres per second of the tick's ShaderTime.
	Wind mgl32.Vec3
}

// FogVolume is a box or a sphere of fog, from -1 to 1 in its own space. It adds to the scene's [Fog], and uses that
// fog's anisotropy, noise size and wind.
type FogVolume struct {
	Ball bool
	// These three are as in [Fog].
	Density float32
	Color   mgl32.Vec3
	Noise   float32
	// EdgeFade is the width of the soft edge, as a fraction of the distance from the surface to the centre.
	EdgeFade float32
}
