package sh

import "github.com/sconce3d/sconce/sh/internal/lattice"

// The limits of a sky's cubemap size, in texels.
const (
	// MinCubeSize leaves one level between the mirror and the roughest.
	MinCubeSize = 32
	// MaxCubeSize takes 64 MiB, and as much again while it is filtered.
	MaxCubeSize = 1024
)

const (
	// bisections narrows a search about as far as a float32 can tell.
	bisections = 22
	// ringDepth is how far a point source's irradiance dips below zero in three bands, over its mean.
	ringDepth = 19.0 / 120
	// ringTolerance is how much of the light in the shade a ring may take away. With none, every sky
	// that is brighter to one side would be blurred.
	ringTolerance = 0.05
	// roundingSlack, of the mean, spares light that only touches zero, such as a bright hemisphere's.
	roundingSlack = 1e-5
)

const (
	// MaxGrids bounds the grids in use at once. A shader finds them in one uniform buffer.
	MaxGrids = lattice.MaxGrids
	// MaxCascades bounds the grids that follow cameras. They come on top of MaxGrids.
	MaxCascades = lattice.MaxCascades
	// MaxProbes bounds the probes of all grids together, so that their data fits a default storage binding.
	MaxProbes = 1 << 16
	// MaxReflections is how many cubes fit the 256 layers that a texture has by default.
	MaxReflections = 42
)

// MaxHaze is the largest [Atmosphere.Haze]. That much hides objects a hundred metres away.
const MaxHaze = 1000

// HazeStart is the distance from the camera, in metres, at which haze begins. Haze is not occluded, so it would
// otherwise glow in dark rooms. For larger interiors, shorten the vector that you pass to sh_sky_haze.
const HazeStart = 30
