package script

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Fog is a scene's.
type Fog struct {
	asset.Fog
	// Move, if not nil, changes its density and its colour.
	Move Motion
}

// At returns the fog of a moment.
func (f Fog) At(seconds float64) asset.Fog {
	if f.Move != nil {
		now := f.Move.At(seconds, State{Density: f.Density, Color: f.Color.Vec4(1)})
		f.Density, f.Color = now.Density, now.Color.Vec3()
	}
	return f.Fog
}

// FogVolume is local fog, of a size in its thing's space.
type FogVolume struct {
	asset.FogVolume
	Size mgl32.Vec3
}
