package material

import "github.com/sconce3d/sconce/app/asset"

// Maps returns a material's maps, in the order of their bindings.
func Maps(m *asset.Material) []*asset.Map {
	return []*asset.Map{
		&m.BaseColorMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap, &m.SpecularMap, &m.SpecularColorMap,
	}
}
