package shadowatlasgpu

import (
	"image"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/shadowatlas"
)

// Patch says where one of a plan's draws, or some of its rows, goes in the canvas: the buffer that [Host.Compute] draws
// into.
type Patch struct {
	// Draw is its index in the plan. It may have no casters.
	Draw int
	// Scissor is relative to the corner of the draw's viewport.
	Scissor image.Rectangle
	// First is the index in the canvas of the patch's first float, and Pitch is the number of floats from one row to
	// the next.
	First, Pitch int
}

// A canvas holds all that suns may redraw in a frame, within these many texels. Lamps are mostly drawn once, and take turns on it.
const (
	usualCanvas, largestCanvas = 8 << 20, 24 << 20
	// Each turn has dispatches of its own. So after this many plans in a row that took turns, the canvas grows to hold one.
	crowdedPlans = 8
	// Rows start on whole lines of a cache.
	pitchStep = 8
)

func pitchOf(r image.Rectangle) int { return pitchStep * int(gpu.Workgroups(r.Dx(), pitchStep)) }

// canvasTexels returns how large a canvas should be for some draws.
func canvasTexels(draws []shadowatlas.Draw) int {
	all, suns := 0, 0
	for i := range draws {
		d := &draws[i]
		texels := pitchOf(d.Viewport) * d.Viewport.Dy()
		if all += texels; d.Sun && d.Half == shadowatlas.Dynamic {
			suns += texels
		}
	}
	return min(max(suns, min(all, usualCanvas)), largestCanvas)
}

// drawnTexels returns the size of a canvas on which no draw has to wait.
func drawnTexels(draws []shadowatlas.Draw) (texels int) {
	for i := range draws {
		texels += pitchOf(draws[i].Scissor) * draws[i].Scissor.Dy()
	}
	return texels
}

// appendPatches lays draws out on a canvas, in order. A patch whose First is 0 starts on an empty one.
func appendPatches(patches []Patch, draws []shadowatlas.Draw, room int) []Patch {
	used := 0
	for i := range draws {
		left := draws[i].Scissor.Sub(draws[i].Viewport.Min)
		for pitch := pitchOf(left); !left.Empty(); {
			rows := min(left.Dy(), room/pitch)
			if used+rows*pitch > room {
				used = 0
			}
			part := left
			part.Max.Y = left.Min.Y + rows
			patches = append(patches, Patch{i, part, used, pitch})
			used, left.Min.Y = used+rows*pitch, part.Max.Y
		}
	}
	return patches
}
