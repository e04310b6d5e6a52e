package sh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/sh/internal/lattice"
)

// Probe is one probe of a grid: struct ShProbe in WGSL.
type Probe struct {
	// Irradiance is windowed, and leaves out the sky's sun.
	Irradiance Coefficients
	// Sun is the share of the sky's sun that reaches the probe.
	Sun float32
	// Offset is how far it has been moved from its place, along the grid's axes.
	Offset mgl32.Vec3
	// Weight is 0 for a probe that is inside geometry, and else 1.
	Weight float32
}

// Sight is an octahedral map of the planes of the surfaces near a probe, as four signed bytes each.
type Sight [lattice.SightSide * lattice.SightSide]uint32

// Baked is a scene's probes, with their light.
type Baked struct {
	// Name, such as the path of its file, is for messages. It is not stored.
	Name string
	// Scene identifies what was baked, in any way that the host likes.
	Scene [32]byte
	Layout
	// Probes and Sights list each grid's in turn.
	Probes []Probe
	Sights []Sight
}
