package asset

import "github.com/go-gl/mathgl/mgl32"

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light.
const (
	Point LightKind = iota
	Spot
	Directional
)

// Light is a light of no size, as in KHR_lights_punctual. Its transform's scale does not affect it.
type Light struct {
	// Kind defaults to Point.
	Kind LightKind
	// Color is linear, and multiplies Intensity. It has no default: with none the light is dark.
	Color mgl32.Vec3
	// Intensity is in candela, or in lux for a directional light.
	Intensity float32
	// Range is the distance at which the light has faded out. With 0 it ends only where it cannot be seen.
	Range float32
	// A spot is at full strength within InnerCone of its axis, and dark beyond OuterCone. In radians.
	InnerCone, OuterCone float32
	// NoShadow keeps the light from casting shadows.
	NoShadow bool
}
