package scenefile

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/flatten"
)

// readLevels reads a lod list. A level has the parts that its other keys describe.
func readLevels(list value, parts func(*table) []asset.Part) (levels []asset.Level) {
	most := float32(math.MaxFloat32)
	for t := range list.starting("{ below = 0.1 }").tables() {
		below := t.need("below")
		level := asset.Level{Below: below.number(positive, 0), Parts: parts(t)}
		if level.Below >= most {
			below.fail("levels go from fine to coarse, so this must be less than %v", most)
		} else if len(levels) == asset.MaxLevels {
			below.fail("there are more than the limit of %d levels", asset.MaxLevels)
		}
		levels, most = append(levels, level), level.Below
	}
	return levels
}

// withLevels returns a copy of a model whose meshes are all in one node, which has other files as its levels.
func (r *reader) withLevels(model *asset.Model, list value) *asset.Model {
	root := asset.Node{Parent: asset.NoParent, Transform: asset.At(0, 0, 0), Parts: r.partsOf(model, list)}
	whole := &asset.Model{}
	joinVariants(whole, model)
	root.Levels = readLevels(list, func(t *table) []asset.Part {
		if file := t.get("file").file(".glb", ".gltf"); file.Present() {
			level := r.files.model(file)
			parts := r.partsOf(level, file)
			joinVariants(whole, level)
			return parts
		}
		return nil
	})
	nodes := slices.Clone(model.Nodes)
	for i := range nodes {
		nodes[i].Parts = nil
	}
	whole.Nodes = append(nodes, root)
	return whole
}

// joinVariants adds a level's variants to those of the same names. The level may be nil.
func joinVariants(whole, level *asset.Model) {
	if level == nil {
		return
	}
	index := map[string]int{}
	for i, variant := range whole.Variants {
		index[variant.Name] = i
	}
	for _, variant := range level.Variants {
		if i, known := index[variant.Name]; known {
			maps.Copy(whole.Variants[i].Materials, variant.Materials)
		} else {
			whole.Variants = append(whole.Variants, asset.Variant{Name: variant.Name, Materials: maps.Clone(variant.Materials)})
		}
	}
}

// partsOf returns all of a model's parts, as they stand at rest.
func (r *reader) partsOf(model *asset.Model, from value) []asset.Part {
	if model == nil || r.gathered[model] != nil {
		return r.gathered[model]
	}
	switch whole, _, err := flatten.Nodes(model, mgl32.Ident4()); {
	case err != nil:
		from.fail("the model cannot be a level: %w", err)
	case len(whole.Parts) == 0:
		from.fail("the model cannot be a level: it has no mesh")
	case whole.Skin != nil || whole.Weights != nil || whole.Copies != nil:
		from.fail("the model cannot be a level: it is skinned, morphed or instanced; give it levels with MSFT_lod")
	default:
		r.gathered[model] = whole.Parts
	}
	return r.gathered[model]
}
