// Package lattice is the layout of probe grids on the GPU, which the shaders that read probes share
// with those that write them.
package lattice

import (
	_ "embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// The sizes that package sh documents.
const (
	MaxGrids    = 16
	MaxCascades = 8
	SightSide   = 16
)

// TurnShift is where an entry in a list of probes has the turn of a young one, above its number.
const TurnShift = 16

//go:embed grid.wgsl
var source string

// Shader declares the structs, and the uniform buffer of grids.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("SH_GRID"), wgsl.Const("SH_MAX_GRIDS", uint32(MaxGrids+MaxCascades)), wgsl.Const("SH_SIGHT_SIDE", uint32(SightSide)),
		wgsl.File("grid.wgsl", source))
}

// Grid is struct ShGrid in WGSL.
type Grid struct {
	Axes    [3]mgl32.Vec4
	Corner  mgl32.Vec3
	First   uint32
	Spacing mgl32.Vec3
	Cell    float32
	Counts  [3]uint32
	Sight   float32

	Low      mgl32.Vec3
	Strength float32
	High     mgl32.Vec3
	Follows  uint32
	Shift    [3]uint32
	_        uint32
	Scrolled [3]int32
	_        uint32
}

// Grids is struct ShGrids in WGSL.
type Grids struct {
	Unused, Count uint32
	_             [2]uint32
	List          [MaxGrids + MaxCascades]Grid
}
