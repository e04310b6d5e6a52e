// Package ggx plans the prefiltering of a cube: which roughness each level holds, and the taps that
// integrate its lobe.
package ggx

import (
	_ "embed"
	"math"
	"math/bits"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

const (
	// lastSize is the side of the level that holds roughness 1. A smaller one shows its texels.
	lastSize = 8
	// alphaRatio is how much wider each level's lobe is than the one before. Equal ratios make
	// blending two levels equally good at every roughness, and this one keeps a lobe some texels wide.
	alphaRatio = 2.5
)

//go:embed level.wgsl
var levelText string

// LevelShader declares sh_roughness_level.
func LevelShader() wgsl.Source {
	return wgsl.Join(wgsl.Const("SH_ALPHA_RATIO", float32(alphaRatio)), wgsl.File("level.wgsl", levelText))
}

// Levels returns how many levels a prefiltered cube has. The first is a mirror.
func Levels(size int) int { return bits.Len(uint(size / lastSize)) }

// alphaOf returns the square of the perceptual roughness that a later level holds, given its side.
func alphaOf(side int) float64 { return math.Pow(alphaRatio, -math.Log2(float64(side)/lastSize)) }
