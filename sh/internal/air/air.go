// Package air is the model behind the physical sky: what the air is made of, how the sun and the moon
// light it, and a reference for the passes. Lengths are in kilometres, and the eye is on the Y axis.
package air

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// The Earth's atmosphere, from Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique",
// 2020. It has more aerosols than the paper's, for a visibility of 70 km.
const (
	groundRadius, topRadius       = 6360.0, 6440.0
	eyeRadius                     = groundRadius + 0.2
	rayleighHeight, aerosolHeight = 8.0, 1.2
	ozoneHeight, ozoneHalfWidth   = 25.0, 15.0
	aerosolExtinction             = 0.045
	aerosolAlbedo                 = 0.95
	aerosolAnisotropy             = 0.74
	planetAlbedo                  = 0.3
	// penumbra softens the planet's shadow, in radians, so that a few steps along a ray do not show as bands.
	penumbra = 0.012
	// lowestRay is the sine of the elevation whose colour the horizon has. Level rays end in a dull band.
	lowestRay = 0.02
	// paleness is the share of the sky's colour that is made grey. Pure air alone makes shade too blue for a screen.
	paleness = 0.1
	// brightest is the luminance that the sky is eased towards, so that the glow under a low sun fits a screen with the land.
	brightest = 2.8
	// mistHeight is that of the layer which a haze above 1 adds.
	mistHeight = 0.25
)

var (
	// These are per kilometre, where each is densest.
	rayleigh = Color{5.802e-3, 13.558e-3, 33.1e-3}
	ozone    = Color{2.1e-3, 1.881e-3, 0.085e-3} // red is for 610 nm, as a screen's is: with 680, twilight is purple
	mist     = Color{0.042, 0.052, 0.07}
	// groundAlbedo is that of the land that shows below the horizon.
	groundAlbedo = Color{0.2, 0.178, 0.158}
)

// Color is linear. It is a struct because Go keeps those in registers, and not arrays.
type Color struct{ R, G, B float64 }

func grey(k float64) Color                   { return Color{k, k, k} }
func (c Color) plus(d Color) Color           { return Color{c.R + d.R, c.G + d.G, c.B + d.B} }
func (c Color) by(d Color) Color             { return Color{c.R * d.R, c.G * d.G, c.B * d.B} }
func (c Color) over(d Color) Color           { return Color{c.R / d.R, c.G / d.G, c.B / d.B} }
func (c Color) times(k float64) Color        { return c.by(grey(k)) }
func (c Color) mix(d Color, t float64) Color { return c.times(1 - t).plus(d.times(t)) }
func (c Color) exp() Color                   { return Color{math.Exp(c.R), math.Exp(c.G), math.Exp(c.B)} }
func (c Color) complement() Color            { return grey(1).plus(c.times(-1)) }
func (c Color) luminance() float64           { return 0.2126*c.R + 0.7152*c.G + 0.0722*c.B }

// Vec returns the colour as shaders take it.
func (c Color) Vec() mgl32.Vec3 { return mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)} }

// medium is the air at one height.
type medium struct{ rayleigh, aerosol, extinction Color }

func mediumAt(radius float64) medium {
	height := max(radius-groundRadius, 0)
	molecules, aerosol := rayleigh.times(math.Exp(-height/rayleighHeight)), grey(aerosolExtinction*math.Exp(-height/aerosolHeight))
	absorbed := ozone.times(max(1-math.Abs(height-ozoneHeight)/ozoneHalfWidth, 0))
	return medium{molecules, aerosol.times(aerosolAlbedo), molecules.plus(aerosol).plus(absorbed)}
}

// toSpace is the length of a ray within the air, if the planet were not in its way. up is the sine of its elevation.
func toSpace(radius, up float64) float64 {
	return math.Sqrt(max(radius*radius*(up*up-1)+topRadius*topRadius, 0)) - radius*up
}

// horizon is the sine of the horizon's elevation.
func horizon(radius float64) float64 {
	return -math.Sqrt(max(1-groundRadius*groundRadius/(radius*radius), 0))
}

// opticalDepth is that from a point to space.
func opticalDepth(radius, up float64) (depth Color) {
	const steps = 40
	length := toSpace(radius, up)
	for i := range steps {
		s := (float64(i) + 0.5) / steps
		t := length * s * s
		depth = depth.plus(mediumAt(math.Sqrt(radius*radius + t*t + 2*radius*up*t)).extinction.times(2 * s * length / steps))
	}
	return depth
}

func smoothstep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}
