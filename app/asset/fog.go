package asset

import "github.com/go-gl/mathgl/mgl32"

// Fog is air that scatters light. The zero value is none.
type Fog struct {
	// Density is the extinction, per metre: after 1 / Density metres, 37% of a light is left.
	Density float32
	// Color is the share of that which is scattered, and not absorbed. Default: white.
	Color mgl32.Vec3
	// Anisotropy is Henyey and Greenstein's g, from -0.95 to 0.95. Above 0 light is scattered forwards.
	Anisotropy float32
	// Falloff, if above 0, thins the fog above Height: to 37% in each so many metres.
	Height, Falloff float32
	// Noise, from 0 to 1, makes it patchy, and keeps its mean density.
	Noise float32
	// NoiseSize is the patches' width, in metres. Default: 10.
	NoiseSize float32
	// Wind carries them, in metres a second of the tick's ShaderTime.
	Wind mgl32.Vec3
}

// FogVolume is a box or a ball of fog, which runs from -1 to 1. It adds to the scene's [Fog], and takes its
// anisotropy, noise size and wind from that.
type FogVolume struct {
	Ball bool
	// These three are as in [Fog].
	Density float32
	Color   mgl32.Vec3
	Noise   float32
	// EdgeFade is the share of the way from its edge to its middle in which it reaches its density.
	EdgeFade float32
}
