package trace

import "github.com/go-gl/mathgl/mgl32"

// Glass makes the non-metallic part of a material transmit light, tinted by its colour. The zero value is opaque. Where
// less than half of a surface is glass, it stops rays like an opaque one.
type Glass struct {
	// Transmission is the fraction of the non-metallic part that is glass, from 0 to 1.
	Transmission float32
	// Map is linear, and its red channel multiplies Transmission.
	Map Map
	// IOR is the index of refraction. Below 1 it counts as 1.
	IOR float32
	// Solid makes the surface a volume's boundary, and not a thin sheet.
	Solid bool
	// Absorption is the volume's absorption coefficient, per metre.
	Absorption mgl32.Vec3
}

// leastClear is the least share of glass that rays pass.
const leastClear = 0.5

func (m *Material) glazed() bool { return m.Glass.Transmission > 0 && !m.Unlit }

// clear reports whether the material needs a clearRecord.
func (m *Material) clear() bool { return m.glazed() || m.Translucency != mgl32.Vec3{} }

// glassShare returns how much of a clear material is glass at a point.
func (s *spot) glassShare(m *memory, uvs [2]mgl32.Vec2) float32 {
	r := read[struct {
		materialRecord
		gloss glossRecord
		clear clearRecord
	}](m, s.look>>lookShift)
	return r.clear.Transmission * r.clear.Map.texel(m, uvs)[0] * (1 - min(r.gloss.Metallic*r.gloss.Map.texel(m, uvs)[2], 1))
}

// Clear reports whether the scene has ever had glass or a translucent material, and so needs [Options.Clear].
func (s *Snapshot) Clear() bool { return s.clear }
