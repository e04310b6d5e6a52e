package gltf

import (
	"cmp"
	"image/color"

	"github.com/sconce3d/sconce/app/asset"
)

// layerExtensions are the extensions of a material that add glass, or a layer over its base.
type layerExtensions struct {
	Transmission struct {
		TransmissionFactor  float32
		TransmissionTexture *textureInfo
	} `json:"KHR_materials_transmission"`
	Volume struct {
		ThicknessFactor, AttenuationDistance float32
		AttenuationColor                     numbers
		ThicknessTexture                     *textureInfo
	} `json:"KHR_materials_volume"`
	Dispersion struct{ Dispersion float32 } `json:"KHR_materials_dispersion"`
	Clearcoat  struct {
		ClearcoatFactor, ClearcoatRoughnessFactor                           float32
		ClearcoatTexture, ClearcoatRoughnessTexture, ClearcoatNormalTexture *textureInfo
	} `json:"KHR_materials_clearcoat"`
	Sheen struct {
		SheenColorFactor                         numbers
		SheenRoughnessFactor                     float32
		SheenColorTexture, SheenRoughnessTexture *textureInfo
	} `json:"KHR_materials_sheen"`
	Iridescence struct {
		IridescenceFactor                                                        float32
		IridescenceIOR, IridescenceThicknessMinimum, IridescenceThicknessMaximum *float32
		IridescenceTexture, IridescenceThicknessTexture                          *textureInfo
	} `json:"KHR_materials_iridescence"`
	Anisotropy struct {
		AnisotropyStrength, AnisotropyRotation float32
		AnisotropyTexture                      *textureInfo
	} `json:"KHR_materials_anisotropy"`
	Diffuse struct {
		DiffuseTransmissionFactor                                   float32
		DiffuseTransmissionColorFactor                              numbers
		DiffuseTransmissionTexture, DiffuseTransmissionColorTexture *textureInfo
	} `json:"KHR_materials_diffuse_transmission"`
}

func (e *layerExtensions) slots(m *asset.Material) []mapSlot {
	alongTangent := color.NRGBA{255, 128, 255, 255}
	return []mapSlot{
		{"transmissionTexture", &m.TransmissionMap, e.Transmission.TransmissionTexture, white},
		{"thicknessTexture", &m.ThicknessMap, e.Volume.ThicknessTexture, white},
		{"clearcoatTexture", &m.ClearcoatMap, e.Clearcoat.ClearcoatTexture, white},
		{"clearcoatRoughnessTexture", &m.ClearcoatRoughnessMap, e.Clearcoat.ClearcoatRoughnessTexture, white},
		{"clearcoatNormalTexture", &m.ClearcoatNormalMap, e.Clearcoat.ClearcoatNormalTexture, flatNormal},
		{"sheenColorTexture", &m.SheenColorMap, e.Sheen.SheenColorTexture, white},
		{"sheenRoughnessTexture", &m.SheenRoughnessMap, e.Sheen.SheenRoughnessTexture, white},
		{"iridescenceTexture", &m.IridescenceMap, e.Iridescence.IridescenceTexture, white},
		{"iridescenceThicknessTexture", &m.IridescenceThicknessMap, e.Iridescence.IridescenceThicknessTexture, white},
		{"anisotropyTexture", &m.AnisotropyMap, e.Anisotropy.AnisotropyTexture, alongTangent},
		{"diffuseTransmissionTexture", &m.DiffuseTransmissionMap, e.Diffuse.DiffuseTransmissionTexture, white},
		{"diffuseTransmissionColorTexture", &m.DiffuseTransmissionColorMap, e.Diffuse.DiffuseTransmissionColorTexture, white},
	}
}

func (e *layerExtensions) layerFactors(m *asset.Material) error {
	m.Transmission = saturate(e.Transmission.TransmissionFactor)
	m.Thickness, m.AttenuationDistance = max(e.Volume.ThicknessFactor, 0), max(e.Volume.AttenuationDistance, 0)
	m.Dispersion = max(e.Dispersion.Dispersion, 0)
	m.Clearcoat, m.ClearcoatRoughness = saturate(e.Clearcoat.ClearcoatFactor), saturate(e.Clearcoat.ClearcoatRoughnessFactor)
	if normals := e.Clearcoat.ClearcoatNormalTexture; normals != nil {
		m.ClearcoatNormalScale = or(normals.Scale, 1)
	}
	m.SheenRoughness = saturate(e.Sheen.SheenRoughnessFactor)
	film := &e.Iridescence
	m.Iridescence, m.IridescenceIOR = saturate(film.IridescenceFactor), max(or(film.IridescenceIOR, m.IridescenceIOR), 1)
	m.IridescenceThicknessMin = max(or(film.IridescenceThicknessMinimum, m.IridescenceThicknessMin), 0)
	m.IridescenceThickness = max(or(film.IridescenceThicknessMaximum, m.IridescenceThickness), 0)
	m.Anisotropy, m.AnisotropyRotation = saturate(e.Anisotropy.AnisotropyStrength), e.Anisotropy.AnisotropyRotation
	m.DiffuseTransmission = saturate(e.Diffuse.DiffuseTransmissionFactor)
	err := cmp.Or(
		fill(m.AttenuationColor[:], "attenuationColor", e.Volume.AttenuationColor),
		fill(m.SheenColor[:], "sheenColorFactor", e.Sheen.SheenColorFactor),
		fill(m.DiffuseTransmissionColor[:], "diffuseTransmissionColorFactor", e.Diffuse.DiffuseTransmissionColorFactor),
	)
	for k := range 3 {
		m.AttenuationColor[k], m.SheenColor[k] = saturate(m.AttenuationColor[k]), saturate(m.SheenColor[k])
		m.DiffuseTransmissionColor[k] = saturate(m.DiffuseTransmissionColor[k])
	}
	return err
}
