package imagefile

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// rgbe is three mantissas and their exponent. Decoding adds no half step to the mantissas, as
// Radiance itself does, and encoding rounds instead: so 0 and 1 stay exact.
type rgbe [4]byte

const (
	exponentBias = 128 + 8
	// brightestRGBE is 255 times the greatest power of two.
	brightestRGBE = 255 * 0x1p119
)

func (p rgbe) decode() mgl64.Vec3 {
	if p[3] == 0 {
		return mgl64.Vec3{}
	}
	unit := math.Ldexp(1, int(p[3])-exponentBias)
	return mgl64.Vec3{float64(p[0]) * unit, float64(p[1]) * unit, float64(p[2]) * unit}
}

func encode(pixel mgl32.Vec3) rgbe {
	r, g, b := storable(float64(pixel[0])), storable(float64(pixel[1])), storable(float64(pixel[2]))
	peak := max(r, g, b)
	if peak < 0x1p-128 {
		return rgbe{}
	}
	fraction, exponent := math.Frexp(peak)
	if math.Round(fraction*256) == 256 {
		exponent++
	}
	mantissa := func(value float64) byte { return byte(math.Round(math.Ldexp(value, 8-exponent))) }
	return rgbe{mantissa(r), mantissa(g), mantissa(b), byte(exponent - 8 + exponentBias)}
}

// storable brings a channel into the format's range. NaN becomes 0.
func storable(value float64) float64 {
	if value > 0 {
		return min(value, brightestRGBE)
	}
	return 0
}

// A line of a length in this range may be run-length encoded, one channel at a time. It then begins
// with runMarker twice, and its length.
const (
	shortestEncodedLine, longestEncodedLine = 8, 1<<15 - 1
	runMarker                               = 2
	// longestLiteral is the greatest count of bytes that follow as they are. A greater one is a run.
	longestLiteral = 128
)

func encodable(length int) bool { return length >= shortestEncodedLine && length <= longestEncodedLine }
