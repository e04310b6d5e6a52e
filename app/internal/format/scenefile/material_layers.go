package scenefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// materialLayers reads a material's glass, and the layers over its base.
func (r *reader) materialLayers(t *table, m *asset.Material) {
	mapped := func(key string, within span, otherwise float32) (float32, asset.Map) {
		source := r.materialMap(t.get(key + "_map"))
		return t.get(key).number(within, unlessMapped(otherwise, source)), source
	}
	colored := func(key string, otherwise float32) (mgl32.Vec3, asset.Map) {
		source := r.materialMap(t.get(key + "_map"))
		return t.get(key).color(share, white.Mul(unlessMapped(otherwise, source))), source
	}
	index, nanometres := between(1, 4), between(0, 1e5)
	m.IOR = t.get("ior").number(index, m.IOR)
	m.Transmission, m.TransmissionMap = mapped("transmission", share, 0)
	m.Thickness, m.ThicknessMap = mapped("thickness", between(0, 1e12), 0)
	m.AttenuationColor = t.get("attenuation_color").color(share, white)
	m.AttenuationDistance = t.get("attenuation_distance").number(positive, 1)
	if m.AttenuationColor == white {
		m.AttenuationDistance = 0
	}
	m.Dispersion = t.get("dispersion").number(between(0, 20), 0)

	m.Clearcoat, m.ClearcoatMap = mapped("clearcoat", share, 0)
	m.ClearcoatRoughness, m.ClearcoatRoughnessMap = mapped("clearcoat_roughness", share, 0)
	m.ClearcoatNormalMap = r.materialMap(t.get("clearcoat_normal_map"))
	m.ClearcoatNormalScale = t.get("clearcoat_normal_scale").number(anyNumber, 1)

	m.SheenColor, m.SheenColorMap = colored("sheen_color", 0)
	// With none, a sheen would be only a line along the outline.
	if m.SheenColor != (mgl32.Vec3{}) {
		m.SheenRoughness = 0.5
	}
	m.SheenRoughness, m.SheenRoughnessMap = mapped("sheen_roughness", share, m.SheenRoughness)

	m.Iridescence, m.IridescenceMap = mapped("iridescence", share, 0)
	m.IridescenceIOR = t.get("iridescence_ior").number(index, m.IridescenceIOR)
	m.IridescenceThickness = t.get("iridescence_thickness").number(nanometres, m.IridescenceThickness)
	m.IridescenceThicknessMin = t.get("iridescence_thickness_min").number(nanometres, m.IridescenceThicknessMin)
	m.IridescenceThicknessMap = r.materialMap(t.get("iridescence_thickness_map"))

	m.Anisotropy, m.AnisotropyMap = mapped("anisotropy", share, 0)
	m.AnisotropyRotation = mgl32.DegToRad(t.get("anisotropy_rotation").number(between(-360, 360), 0))

	m.DiffuseTransmission, m.DiffuseTransmissionMap = mapped("diffuse_transmission", share, 0)
	m.DiffuseTransmissionColor, m.DiffuseTransmissionColorMap = colored("diffuse_transmission_color", 1)
}
