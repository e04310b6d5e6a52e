package gltf

import (
	"fmt"
	"maps"

	"github.com/sconce3d/sconce/app/asset"
)

// variantMapping gives a primitive a material in some variants.
type variantMapping struct {
	Material *int
	Variants []int
}

// variants holds those of KHR_materials_variants.
type variants struct {
	list []asset.Variant
	// A variant tells parts apart only by their mesh and material. This has the mappings of each, by variant.
	mapped map[asset.Part]map[int]*asset.Material
}

// modelVariants returns nil if the file has none.
func (l *loader) modelVariants() []asset.Variant {
	if source := l.doc.Extensions.Variants.Variants; l.variants.list == nil && len(source) > 0 {
		for _, name := range uniqueNames(len(source), func(i int) string { return source[i].Name }, "") {
			l.variants.list = append(l.variants.list, asset.Variant{Name: name, Materials: map[asset.Part]*asset.Material{}})
		}
		l.variants.mapped = map[asset.Part]map[int]*asset.Material{}
	}
	return l.variants.list
}

// mappings returns a primitive's material in each variant, and the first of their maps that needs tangents.
func (l *loader) mappings(p *primitive) (materials map[int]*asset.Material, along *asset.Map, _ error) {
	for i, mapping := range p.Extensions.Variants.Mappings {
		if mapping.Material == nil {
			return nil, nil, fmt.Errorf("mappings[%d]: it has no material", i)
		}
		m, err := l.material(mapping.Material)
		if err != nil {
			return nil, nil, fmt.Errorf("mappings[%d]: %w", i, err)
		}
		if along == nil {
			along = l.tangentMap(mapping.Material, m)
		}
		if materials == nil {
			materials = map[int]*asset.Material{}
		}
		for _, variant := range mapping.Variants {
			if count := len(l.modelVariants()); variant < 0 || variant >= count {
				return nil, nil, fmt.Errorf("mappings[%d]: %w", i, missing("variants", variant, count))
			}
			if other := materials[variant]; other != nil && other != m {
				return nil, nil, fmt.Errorf("mappings[%d]: variants[%d] already has another material", i, variant)
			}
			materials[variant] = m
		}
	}
	return materials, along, nil
}

// mapVariants enters a part in the variants. If a part like it has other mappings, it gets a mesh of its own.
func (l *loader) mapVariants(part *asset.Part, materials map[int]*asset.Material) (err error) {
	list := l.modelVariants()
	if list == nil {
		return nil
	}
	if other, taken := l.variants.mapped[*part]; taken && !maps.Equal(other, materials) {
		if part.Mesh, err = l.copyMesh(part.Mesh, len(part.Mesh.Positions)); err != nil {
			return err
		}
	}
	l.variants.mapped[*part] = materials
	for variant, m := range materials {
		list[variant].Materials[*part] = m
	}
	return nil
}
