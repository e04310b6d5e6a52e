// Package quality says what each level of quality allows, and chooses the level that holds a frame rate.
//
// Levels differ only in sizes and budgets. All run the same passes, so a change loses no light.
package quality

import (
	"math"

	"github.com/sconce3d/sconce/app/internal/render/command"
)

// Limits are what a level allows a frame.
type Limits struct {
	// Scale bounds that of the views on the screen.
	Scale float32
	// Rays bounds the paths of a view that fills the screen at a Scale of 1, and Probes how many are relit.
	Rays, Probes int
	// ShadowDetail multiplies the sides of the shadows that follow a view.
	ShadowDetail float32
	// SmallAtlas halves the side of the shadow atlas, and CoarseFog gives fog fewer columns.
	SmallAtlas, CoarseFog bool
}

// Of returns a level's limits.
func Of(level command.Quality) Limits {
	switch level {
	case command.QualityLowest:
		return Limits{Scale: 0.5, Rays: 1 << 17, Probes: 256, ShadowDetail: 0.5, SmallAtlas: true, CoarseFog: true}
	case command.QualityLow:
		return Limits{Scale: 0.6, Rays: 1 << 17, Probes: 512, ShadowDetail: 0.5, CoarseFog: true}
	case command.QualityMedium:
		return Limits{Scale: 0.7, Rays: 1 << 18, Probes: 1024, ShadowDetail: 0.7}
	case command.QualityHigh:
		return Limits{Scale: 0.85, Rays: 1 << 19, Probes: 2048, ShadowDetail: 0.85}
	}
	return Limits{Scale: 1, Rays: math.MaxInt32, Probes: math.MaxInt32, ShadowDetail: 1}
}
