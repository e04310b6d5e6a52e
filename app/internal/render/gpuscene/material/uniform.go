package material

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

type uniform struct {
	Unused                                           [4]uint32
	BaseColor                                        mgl32.Vec4
	Emissive                                         mgl32.Vec3
	Metallic                                         float32
	Reflectance                                      mgl32.Vec3
	Roughness                                        float32
	NormalScale                                      float32
	OcclusionStrength                                float32
	Specular                                         float32
	AlphaCutoff                                      float32
	Absorption                                       mgl32.Vec3
	Transmission                                     float32
	Sheen                                            mgl32.Vec3
	SheenRoughness                                   float32
	TranslucencyColor                                mgl32.Vec3
	Translucency                                     float32
	Thickness, IOR, Dispersion                       float32
	Present                                          uint32 // a bit for each map
	Film, FilmIOR, FilmThinnest, FilmThickest        float32
	Coat, CoatRoughness, CoatNormalScale, Anisotropy float32
	AnisotropyTurn                                   mgl32.Vec2
	HasCoverage, Isotropic                           uint32
	Maps                                             [mapCount]mapping
	Listeners                                        [maxEffects / 4][4]uint32
}

// mapping takes both UV sets at once to an image's coordinates, so the shader need not choose a set.
type mapping struct {
	U, V   mgl32.Vec4
	Offset mgl32.Vec2
	_      mgl32.Vec2
}

func (s *Store) uniformOf(m *asset.Material) uniform {
	amplitude := (m.IOR - 1) / (m.IOR + 1)
	sin, cos := math.Sincos(float64(m.AnisotropyRotation))
	u := uniform{
		BaseColor: m.BaseColor, Emissive: m.Emissive, Metallic: m.Metallic, Roughness: m.Roughness,
		Reflectance: m.SpecularColor.Mul(amplitude * amplitude), Specular: m.Specular,
		NormalScale: m.NormalScale, OcclusionStrength: m.OcclusionStrength, AlphaCutoff: m.AlphaCutoff,
		HasCoverage:  hasCoverage(m),
		Transmission: m.Transmission, Thickness: m.Thickness, Absorption: Absorption(m), IOR: Refraction(m), Dispersion: max(m.Dispersion, 0),
		Film: min(m.Iridescence, 1), FilmIOR: max(m.IridescenceIOR, 1), FilmThinnest: m.IridescenceThicknessMin, FilmThickest: m.IridescenceThickness,
		Coat: m.Clearcoat, CoatRoughness: m.ClearcoatRoughness, CoatNormalScale: m.ClearcoatNormalScale,
		Sheen: m.SheenColor, SheenRoughness: m.SheenRoughness, Anisotropy: m.Anisotropy, AnisotropyTurn: mgl32.Vec2{float32(cos), float32(sin)},
		Translucency: m.DiffuseTransmission, TranslucencyColor: m.DiffuseTransmissionColor,
	}
	if !s.textures.anisotropic {
		u.Isotropic = 1
	}
	for i, source := range Maps(m) {
		if source.Present() {
			u.Present |= 1 << i
		}
		t := mgl32.Ident3()
		if source.Transform != nil {
			t = *source.Transform
		}
		to, set := &u.Maps[i], 2*(source.UVSet&1)
		to.U[set], to.U[set+1], to.Offset[0] = t.Row(0).Elem()
		to.V[set], to.V[set+1], to.Offset[1] = t.Row(1).Elem()
	}
	return u
}
