package sh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/internal/lattice"
)

// Probe is one probe of a grid: struct ShProbe in WGSL.
type Probe struct {
	// Irradiance has been deringed by [Coefficients.Windowed], and excludes the sky's sun.
	Irradiance Coefficients
	// Sun is the fraction of the sky's sun that reaches the probe.
	Sun float32
	// Offset is how far the probe was moved from its grid position, along the grid's axes.
	Offset mgl32.Vec3
	// Weight is 0 for a probe that is inside geometry, and else 1.
	Weight float32
}

// Sight is a probe's visibility data: an octahedral map of the planes of nearby surfaces, each packed in four signed
// bytes.
type Sight [lattice.SightSide * lattice.SightSide]uint32

// Baked is a scene's probes, with their light.
type Baked struct {
	// Name, such as the path of its file, is for messages. It is not stored.
	Name string
	// Scene identifies what was baked. The caller chooses it: for example, a hash of the scene.
	Scene [32]byte
	Layout
	// Probes and Sights have one entry per probe, grid after grid.
	Probes []Probe
	Sights []Sight
}
