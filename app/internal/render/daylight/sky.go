package daylight

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// The sky's finest detail, the horizon, spans several pixels of this.
const width, height = 512, 256

// Sky returns a clear sky over level ground. It has a glow where the sun is, but no disc: that light
// is [Sun]'s. towardSun may have any length.
func Sky(towardSun mgl32.Vec3) *asset.Sky {
	sun := unit(towardSun)
	p, core := paletteAt(sun.Y()), risen(sun.Y())
	// toward is each column's level direction, dotted with the sun's.
	var toward [width]float64
	for x := range toward {
		right, ahead := math.Sincos(2 * math.Pi * ((float64(x)+0.5)/width - 0.5))
		toward[x] = right*sun.X() - ahead*sun.Z()
	}
	pixels := make([]mgl32.Vec3, 0, width*height)
	for y := range height {
		radius, up := math.Sincos(math.Pi * (float64(y) + 0.5) / height)
		row := p.row(up)
		for _, level := range toward {
			radiance := row.away.mix(row.under, sunSide(radius*level))
			radiance = radiance.plus(row.glow.times(aureole(radius*level+up*sun.Y(), core)))
			pixels = append(pixels, radiance.vec())
		}
	}
	return &asset.Sky{Panorama: asset.Radiance{Width: width, Height: height, Pixels: pixels}}
}

// row is the sky at one height: on the sun's side, opposite it, and the glow that the ground leaves.
type row struct{ under, away, glow colour }

// row takes the sine of the elevation.
func (p palette) row(up float64) row {
	above, below := ramp(up), ramp(-up)
	open := p.zenith.mix(p.low, math.Exp(-3.2*above))
	// Distant ground is seen through more haze.
	haze := 1 / (1 + below/0.12 + below*below/0.05)
	side := func(horizon colour, depth float64) colour {
		return p.ground.mix(open.mix(horizon, math.Exp(-above/depth)), haze)
	}
	return row{side(p.near, 0.15), side(p.far, 0.11), p.glow.times(haze * math.Exp(-below/0.07))}
}

// ramp is max(x, 0) with its corner rounded over a few degrees, so that the horizon has no line.
func ramp(x float64) float64 {
	const rounding = 0.018
	return rounding * math.Log1p(math.Exp(x/rounding))
}

// sunSide goes from 0 opposite a setting sun to 1 under it.
func sunSide(cosine float64) float64 {
	t := (1 + cosine) / 2
	return t * t * t * t
}

// aureole is the light that haze scatters forwards: a wide lobe, and a tight core while the sun is up.
func aureole(cosine, core float64) float64 {
	lobe := func(radians float64) float64 {
		spread := 1 + 2*(1-cosine)/(radians*radians)
		return 1 / (spread * math.Sqrt(spread))
	}
	return 1.4*core*lobe(0.065) + 0.3*lobe(0.36)
}
