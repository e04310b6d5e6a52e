package daylight

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// palette is the sky's radiance for one height of the sun.
type palette struct {
	// height is the sine of the sun's elevation.
	height float64
	zenith colour
	// low is the sky some ten degrees up.
	low colour
	// The horizon under the sun, and opposite it.
	near, far colour
	// glow is added round the sun.
	glow colour
	// ground is what lies straight down.
	ground colour
}

// palettes go from night, by twilight, sunset, the golden hour and morning, to noon.
var palettes = []palette{
	{
		height: -0.3,
		zenith: colour{0.004, 0.006, 0.013}, low: colour{0.007, 0.01, 0.018}, ground: colour{0.004, 0.004, 0.005},
		near: colour{0.012, 0.014, 0.021}, far: colour{0.011, 0.013, 0.02}, glow: colour{0.0001, 0.0001, 0.0001},
	},
	{
		height: -0.08,
		zenith: colour{0.02, 0.036, 0.075}, low: colour{0.055, 0.085, 0.13}, ground: colour{0.022, 0.021, 0.022},
		near: colour{0.26, 0.115, 0.04}, far: colour{0.07, 0.07, 0.1}, glow: colour{0.3, 0.17, 0.04},
	},
	{
		height: 0.01,
		zenith: colour{0.055, 0.098, 0.185}, low: colour{0.16, 0.215, 0.28}, ground: colour{0.066, 0.056, 0.051},
		near: colour{0.6, 0.25, 0.065}, far: colour{0.26, 0.2, 0.215}, glow: colour{1, 0.56, 0.13},
	},
	{
		height: 0.12,
		zenith: colour{0.105, 0.19, 0.34}, low: colour{0.29, 0.39, 0.5}, ground: colour{0.15, 0.127, 0.108},
		near: colour{0.78, 0.52, 0.26}, far: colour{0.5, 0.46, 0.44}, glow: colour{1.3, 0.92, 0.42},
	},
	{
		height: 0.35,
		zenith: colour{0.17, 0.3, 0.53}, low: colour{0.38, 0.54, 0.74}, ground: colour{0.27, 0.24, 0.212},
		near: colour{0.86, 0.82, 0.76}, far: colour{0.69, 0.74, 0.8}, glow: colour{1.3, 1.15, 0.85},
	},
	{
		height: 0.7,
		zenith: colour{0.2, 0.35, 0.61}, low: colour{0.41, 0.59, 0.81}, ground: colour{0.34, 0.308, 0.276},
		near: colour{0.82, 0.85, 0.88}, far: colour{0.75, 0.81, 0.87}, glow: colour{1.2, 1.12, 0.95},
	},
}

func paletteAt(height float64) palette {
	next := 1
	for next < len(palettes)-1 && palettes[next].height < height {
		next++
	}
	a, b := palettes[next-1], palettes[next]
	t := min(max((height-a.height)/(b.height-a.height), 0), 1)
	// By ratios, as the eye judges brightness.
	blend := func(a, b colour) colour { return a.log().mix(b.log(), t).exp() }
	return palette{
		height, blend(a.zenith, b.zenith), blend(a.low, b.low), blend(a.near, b.near), blend(a.far, b.far),
		blend(a.glow, b.glow), blend(a.ground, b.ground),
	}
}

// colour is linear. It is a struct because Go keeps those in registers, and not arrays.
type colour struct{ r, g, b float64 }

func (c colour) plus(d colour) colour           { return colour{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c colour) times(k float64) colour         { return colour{c.r * k, c.g * k, c.b * k} }
func (c colour) mix(d colour, t float64) colour { return c.times(1 - t).plus(d.times(t)) }
func (c colour) exp() colour                    { return colour{math.Exp(c.r), math.Exp(c.g), math.Exp(c.b)} }
func (c colour) log() colour                    { return colour{math.Log(c.r), math.Log(c.g), math.Log(c.b)} }
func (c colour) vec() mgl32.Vec3                { return mgl32.Vec3{float32(c.r), float32(c.g), float32(c.b)} }
