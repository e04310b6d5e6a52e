package material

import (
	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
)

var absent = &asset.Material{Name: "absent", AlphaMode: asset.Mask, AlphaCutoff: 1, Unlit: true, NoShadow: true}

// OrAbsent returns m, unless one of its numbers is not finite, which would spread through bloom, exposure
// and probes. Then it returns a material that is neither seen nor met by rays.
func OrAbsent(m *asset.Material) *asset.Material {
	finite := precise.Finite(m.Metallic, m.Roughness, m.NormalScale, m.OcclusionStrength, m.IOR, m.Specular, m.AlphaCutoff) &&
		precise.Finite(m.BaseColor[:]...) && precise.Finite(m.Emissive[:]...) && precise.Finite(m.SpecularColor[:]...) &&
		precise.Finite(m.Transmission, m.Thickness, m.Dispersion, m.Clearcoat, m.ClearcoatRoughness, m.ClearcoatNormalScale, m.SheenRoughness,
			m.Iridescence, m.IridescenceIOR, m.IridescenceThickness, m.IridescenceThicknessMin, m.Anisotropy, m.AnisotropyRotation, m.DiffuseTransmission) &&
		precise.Finite(m.AttenuationColor[:]...) && precise.Finite(m.SheenColor[:]...) && precise.Finite(m.DiffuseTransmissionColor[:]...)
	for _, source := range Maps(m) {
		finite = finite && (source.Transform == nil || precise.Finite(source.Transform[:]...))
	}
	if !finite {
		return absent
	}
	return m
}
