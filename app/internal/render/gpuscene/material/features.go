package material

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Features are what a material needs of the passes that shade it.
type Features uint8

// The features.
const (
	Glass      Features = 1 << iota
	Frosted             // glass that blurs
	Dispersive          // glass that parts the colours
	Coated
	Sheen
	Anisotropic
	Translucent // by diffuse transmission

	// Layered are those that material_layering gives.
	Layered = Coated | Sheen | Anisotropic | Translucent
)

// FeaturesOf returns a material's.
func FeaturesOf(m *asset.Material) (f Features) {
	for i, has := range [...]bool{
		m.Transmission > 0, m.Transmission > 0 && (m.Roughness > 0 || len(m.Effects) > 0), m.Transmission > 0 && m.Dispersion > 0,
		m.Clearcoat > 0, m.SheenColor != mgl32.Vec3{}, m.Anisotropy > 0, m.DiffuseTransmission > 0,
	} {
		if has && !m.Unlit {
			f |= 1 << i
		}
	}
	return f
}

// Absorption returns the share of each colour that the inside of solid glass takes in a metre, as an exponent.
func Absorption(m *asset.Material) (perMetre mgl32.Vec3) {
	const darkest = 1e-9 // as good as black, and finite
	if m.AttenuationDistance > 0 {
		for i, left := range m.AttenuationColor {
			perMetre[i] = -float32(math.Log(float64(mgl32.Clamp(left, darkest, 1)))) / m.AttenuationDistance
		}
	}
	return perMetre
}

// Refraction returns the index by which glass bends light. No clear material has a higher one than this gives.
func Refraction(m *asset.Material) float32 {
	const highest = 4
	if m.IOR == 0 {
		return highest
	}
	return mgl32.Clamp(m.IOR, 1, highest)
}
