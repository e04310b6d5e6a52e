package post

import "github.com/go-gl/mathgl/mgl32"

var (
	xyzFromRGB = mgl32.Mat3FromRows(mgl32.Vec3{0.4124564, 0.3575761, 0.1804375}, mgl32.Vec3{0.2126729, 0.7151522, 0.0721750}, mgl32.Vec3{0.0193339, 0.1191920, 0.9503041})
	// The Bradford transform.
	conesFromXYZ = mgl32.Mat3FromRows(mgl32.Vec3{0.8951, 0.2664, -0.1614}, mgl32.Vec3{-0.7502, 1.7135, 0.0367}, mgl32.Vec3{0.0389, -0.0685, 1.0296})
	conesFromRGB = conesFromXYZ.Mul3(xyzFromRGB)
	rgbFromCones = conesFromRGB.Inv()

	// Chromaticities are CIE 1960's u and v.
	d65 = mgl32.Vec2{0.19783, 0.31222}
	// towardsGreen is a step of 0.02 at right angles to the black bodies, at D65.
	towardsGreen = mgl32.Vec2{-0.0162, 0.0117}
)

// whiteBalance returns the matrix that turns the light of a temperature and a tint white, at the same luminance.
func whiteBalance(kelvin, tint float32) mgl32.Mat3 {
	white, light, cast := cones(d65), cones(illuminant(kelvin)), cones(d65.Add(towardsGreen.Mul(tint)))
	var gains mgl32.Vec3
	for i := range gains {
		gains[i] = white[i] / light[i] * white[i] / cast[i]
	}
	return rgbFromCones.Mul3(mgl32.Diag3(gains)).Mul3(conesFromRGB)
}

// illuminant is a black body up to 4000 K, as lamps are. From there it moves over to daylight, which is a little greener.
func illuminant(kelvin float32) mgl32.Vec2 {
	daylight := mgl32.Clamp((kelvin-4000)/(6500-4000), 0, 1)
	return blackBody(kelvin).Add(d65.Sub(blackBody(6500)).Mul(daylight))
}

// blackBody is Krystek's approximation of the Planckian locus.
func blackBody(t float32) mgl32.Vec2 {
	return mgl32.Vec2{
		(0.860117757 + 1.54118254e-4*t + 1.28641212e-7*t*t) / (1 + 8.42420235e-4*t + 7.08145163e-7*t*t),
		(0.317398726 + 4.22806245e-5*t + 4.20481691e-8*t*t) / (1 - 2.89741816e-5*t + 1.61456053e-7*t*t),
	}
}

// cones returns the responses to a chromaticity at a luminance of 1.
func cones(uv mgl32.Vec2) mgl32.Vec3 {
	u, v := uv.Elem()
	return conesFromXYZ.Mul3x1(mgl32.Vec3{1.5 * u / v, 1, (2 - 0.5*u - 5*v) / v})
}
