package asset

import "github.com/go-gl/mathgl/mgl32"

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light.
const (
	Point LightKind = iota
	Spot
	Directional
	// Rectangle is a diffuse area light in the XY plane, which shines from its -Z side.
	Rectangle
	// Tube is a diffuse area light: a cylinder along X, whose ends are dark.
	Tube
)

// Light is a light of KHR_lights_punctual, or an area light. Its transform's scale does not affect it.
//
// A size widens highlights and softens shadows. It does not change how bright the light is from afar, and the
// light itself is not seen. A negative size counts as 0, and one that is not finite makes the light dark.
type Light struct {
	// Kind defaults to Point.
	Kind LightKind
	// Color is linear, and multiplies Intensity. It has no default: with none the light is dark.
	Color mgl32.Vec3
	// Intensity is in candela, or in lux for a directional light. It is measured head on for a rectangle, and from the
	// side for a tube. So their luminance, in nits, is Intensity divided by the area seen from there.
	Intensity float32
	// Range is the distance at which the light has faded out, in metres. With 0 it ends only where it is too dim to
	// see.
	Range float32
	// A spot is at full strength within InnerCone of its axis, and dark beyond OuterCone. In radians.
	InnerCone, OuterCone float32
	// Radius is that of a point's or a spot's glowing ball, or of a tube, in metres.
	Radius float32
	// Angle is a directional light's diameter in the sky, in radians, up to pi/2. The sun's is 0.00925.
	Angle float32
	// Width and Height are a rectangle's sides along X and Y, and Length is a tube's along X, in metres.
	Width, Height, Length float32
	// NoShadow keeps the light from casting shadows.
	NoShadow bool
}
