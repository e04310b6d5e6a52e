package ggx

import "math"

// Bands returns how much more of harmonics' second and third bands a level's lobe keeps than a cosine does, given its side.
func Bands(side int) (linear, square float64) {
	l := newLobe(alphaOf(side))
	moment := func(power float64) float64 {
		return integrate(func(a float64) float64 { return l.facing(a) * math.Pow(math.Cos(a), 1+power) * math.Sin(a) }, 0, math.Pi/2, 256)
	}
	return moment(1) / (2.0 / 3), (3*moment(2) - 1) / 2 / 0.25
}
