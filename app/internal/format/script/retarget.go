package script

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
)

// Retarget gives a clone's off-screen views pictures of their own, so that each copy of a scene shows its own
// cameras on its own monitors. The models that show them are replaced by copies.
func (s *Scene) Retarget() {
	r := retargeter{map[*asset.Target]*asset.Target{}, map[*asset.Material]*asset.Material{}}
	for i := range s.Views {
		if view := &s.Views[i]; view.Target != nil {
			r.targets[view.Target] = new(*view.Target)
			view.Target = r.targets[view.Target]
		}
	}
	if len(r.targets) == 0 {
		return
	}
	models := map[*asset.Model]*asset.Model{}
	for _, thing := range s.Things {
		if thing.Model != nil && models[thing.Model] == nil {
			models[thing.Model] = r.model(thing.Model)
		}
		thing.Model = models[thing.Model]
	}
	for m, twin := range r.materials {
		if motions := s.EffectMotions[m]; motions != nil {
			s.EffectMotions[twin] = motions
		}
	}
}

type retargeter struct {
	targets   map[*asset.Target]*asset.Target
	materials map[*asset.Material]*asset.Material
}

func (r retargeter) material(m *asset.Material) *asset.Material {
	if r.materials[m] == nil {
		twin := *m
		r.materials[m] = m
		for _, shown := range material.Maps(&twin) {
			if target := r.targets[shown.Target]; target != nil {
				shown.Target, r.materials[m] = target, &twin
			}
		}
	}
	return r.materials[m]
}

// model looks at no variant and no clip: only a shape can show a view, and it has neither.
func (r retargeter) model(m *asset.Model) *asset.Model {
	twin, shows := *m, false
	parts := func(list []asset.Part) []asset.Part {
		list = slices.Clone(list)
		for i, part := range list {
			list[i].Material = r.material(part.Material)
			shows = shows || list[i] != part
		}
		return list
	}
	twin.Nodes = slices.Clone(m.Nodes)
	for i := range twin.Nodes {
		node := &twin.Nodes[i]
		node.Parts, node.Levels = parts(node.Parts), slices.Clone(node.Levels)
		for k := range node.Levels {
			node.Levels[k].Parts = parts(node.Levels[k].Parts)
		}
	}
	if !shows {
		return m
	}
	return &twin
}
