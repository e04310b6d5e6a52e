package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// measure returns an origin and a lift for the instances. It takes medians, which a huge ground or a
// stray does not sway.
func (b *builder) measure() (origin mgl32.Vec3, lift float32) {
	const enough = 1024
	var centres [3][]float32
	var sizes []float32
	seen := 0
	for _, part := range b.parts.All() {
		if !part.shown || part.detail && b.bulk[0] > 0 {
			continue
		}
		if seen%(cmp.Or(int(b.bulk[0]), b.shown)/enough+1) == 0 {
			for axis, centre := range part.centre(mgl32.Vec3{}) {
				centres[axis] = append(centres[axis], centre)
			}
			sizes = append(sizes, part.Bounds().Size().Len())
		}
		seen++
	}
	if seen == 0 {
		return origin, usualLift
	}
	// Rays are about as long as the larger things, and a lift must outweigh their rounding.
	const leastShare, mostShare = 1e-6, 1e-4
	slices.Sort(sizes)
	lift = max(mgl32.Clamp(usualLift, leastShare*sizes[len(sizes)/2], mostShare*sizes[(len(sizes)-1)*9/10]), 1/farthest)
	step := originStep * math.Exp2(math.Ceil(math.Log2(float64(lift/usualLift))))
	for axis, values := range centres {
		slices.Sort(values)
		origin[axis] = float32(math.Floor(float64(values[len(values)/2])/step+0.5) * step)
	}
	return origin, lift
}
