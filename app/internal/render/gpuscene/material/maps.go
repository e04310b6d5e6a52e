package material

import "github.com/sconce3d/sconce/app/asset"

// A shader may not bind all of a material's maps at once, so those of its layers have a pass and a bind group of their own.
const (
	mapCount = 19
	// The first few have a bit each in a [Variant].
	variantMaps = 5
	// The rest are the layers'.
	baseMaps = 11
)

// Maps returns a material's maps, in the order of their bindings.
func Maps(m *asset.Material) []*asset.Map {
	return []*asset.Map{
		&m.BaseColorMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap,
		&m.SpecularMap, &m.SpecularColorMap, &m.IridescenceMap, &m.IridescenceThicknessMap, &m.TransmissionMap, &m.ThicknessMap,
		&m.ClearcoatMap, &m.ClearcoatRoughnessMap, &m.ClearcoatNormalMap, &m.SheenColorMap, &m.SheenRoughnessMap,
		&m.AnisotropyMap, &m.DiffuseTransmissionMap, &m.DiffuseTransmissionColorMap,
	}
}

// mapBinding returns that of a map's texture. Its sampler follows.
func mapBinding(index int) uint32 { return uint32(1 + 2*index) }

// mapSlots describes each of [Maps]. A shader knows a map by its name.
var mapSlots = [mapCount]struct {
	name string
	srgb bool
}{
	{"base_color", true}, {"metallic_roughness", false}, {"normal", false}, {"occlusion", false}, {"emissive", true},
	{"specular", false}, {"specular_color", true}, {"film", false}, {"film_thickness", false}, {"transmission", false}, {"thickness", false},
	{"coat", false}, {"coat_roughness", false}, {"coat_normal", false}, {"sheen", true}, {"sheen_roughness", false},
	{"anisotropy", false}, {"translucency", false}, {"translucency_color", true},
}
