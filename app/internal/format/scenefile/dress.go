package scenefile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/decalfx"
)

// outfit is a copy of a model whose parts are being given layers and effects. The model itself may
// be placed elsewhere too, so it stays as it is.
type outfit struct {
	asset.Model
	layers [][]decalfx.Layers // by node and part
}

// picker chooses parts of a model.
type picker func(node int, part asset.Part) bool

// dress returns a model with the effects for all of it, then the entries for its nodes and its materials.
func (r *reader) dress(model *asset.Model, effects, nodes, materials value) *asset.Model {
	o := outfit{asset.Model{Nodes: slices.Clone(model.Nodes), Clips: slices.Clone(model.Clips), Rest: model.Rest, Variants: slices.Clone(model.Variants)}, make([][]decalfx.Layers, len(model.Nodes))}
	nodeNames, materialNames := map[string]bool{}, map[string]bool{}
	for i, variant := range o.Variants {
		o.Variants[i].Materials = maps.Clone(variant.Materials)
		for _, material := range variant.Materials {
			materialNames[material.Name] = true
		}
	}
	for i := range o.Nodes {
		node := &o.Nodes[i]
		node.Parts, o.layers[i], nodeNames[node.Name] = slices.Clone(node.Parts), make([]decalfx.Layers, len(node.Parts)), true
		node.Levels = slices.Clone(node.Levels)
		for k := range node.Levels {
			node.Levels[k].Parts = slices.Clone(node.Levels[k].Parts)
		}
		for _, part := range node.AllParts() {
			materialNames[part.Material.Name] = true
		}
	}
	r.change(&o, func(int, asset.Part) bool { return true }, 0, effects)
	delete(nodeNames, "")
	delete(materialNames, "")
	for t := range startingFrom(nodes, "{ name = %s }", nodeNames).tables() {
		named := chosenNames(t, "node of this model", nodeNames)
		under := make([]bool, len(o.Nodes))
		for i := range o.Nodes {
			node := &o.Nodes[i]
			under[i] = named[node.Name] || node.Parent != asset.NoParent && under[node.Parent]
		}
		r.change(&o, func(node int, _ asset.Part) bool { return under[node] }, r.layers.join(t.get("layers")), t.get("effects"))
	}
	for t := range startingFrom(materials, "{ name = %s }", materialNames).tables() {
		named := chosenNames(t, "material of this model", materialNames)
		r.change(&o, func(_ int, part asset.Part) bool { return named[part.Material.Name] }, r.layers.join(t.get("layers")), t.get("effects"))
	}
	for i := range o.layers {
		o.separate(i)
	}
	return &o.Model
}

// chosenNames reads an entry's name, or its list of names.
func chosenNames(t *table, kind string, known map[string]bool) map[string]bool {
	names := []value{t.need("name")}
	if is[[]any](names[0]) {
		list := startingFrom(names[0], "%s", known)
		if names = list.list("a list of names"); len(names) == 0 {
			list.wrong("at least one name")
		}
	}
	chosen := map[string]bool{}
	for _, name := range names {
		chosen[name.text()], _ = lookUp(name, kind, known)
	}
	return chosen
}

// change gives some parts new layers, unless those are 0, and further effects. Parts that shared a material still do.
// Each variant of a part gets the effects for its own material, and all get the layers for any.
func (r *reader) change(o *outfit, picks picker, layers uint32, effects value) {
	more, changed := r.materialEffects(effects), map[*asset.Material]*asset.Material{}
	remapped := make([]map[asset.Part]*asset.Material, len(o.Variants))
	for i := range remapped {
		remapped[i] = map[asset.Part]*asset.Material{}
	}
	dress := func(node int, parts []asset.Part, join func(part int)) {
		for k, part := range parts {
			dressed := func(m *asset.Material) *asset.Material {
				if !picks(node, asset.Part{Mesh: part.Mesh, Material: m}) {
					return m
				}
				if layers != 0 {
					join(k)
				}
				if more.listeners != nil && changed[m] == nil {
					changed[m] = r.withEffects(m, more, effects)
				}
				return cmp.Or(changed[m], m)
			}
			parts[k].Material = dressed(part.Material)
			for i, variant := range o.Variants {
				if m := variant.Materials[part]; m != nil {
					remapped[i][parts[k]] = dressed(m)
				}
			}
		}
	}
	for i := range o.Nodes {
		node := &o.Nodes[i]
		if len(node.Levels) == 0 {
			dress(i, node.Parts, func(k int) { o.layers[i][k] = decalfx.Layers(layers) })
			continue
		}
		// Levels switch together, so they stay in one node, and share its layers.
		join := func(int) { o.layers[i] = slices.Repeat([]decalfx.Layers{decalfx.Layers(layers)}, len(node.Parts)) }
		dress(i, node.Parts, join)
		for _, level := range node.Levels {
			dress(i, level.Parts, join)
		}
	}
	for i := range o.Variants {
		maps.Copy(o.Variants[i].Materials, remapped[i])
	}
	for i := range o.Clips {
		o.Clips[i].Channels = alsoSetting(o.Clips[i].Channels, changed)
	}
	o.Rest = alsoSetting(o.Rest, changed)
}

// alsoSetting returns channels that animate the copies of some materials as they do the materials.
func alsoSetting(channels []asset.Channel, copies map[*asset.Material]*asset.Material) []asset.Channel {
	all := slices.Clip(channels)
	for _, channel := range channels {
		if channel.Material = copies[channel.Material]; channel.Material != nil {
			all = append(all, channel)
		}
	}
	return all
}

// separate gives a node the layers of its first part. A part in other layers moves to a new child.
func (o *outfit) separate(i int) {
	node, layers := o.Nodes[i], o.layers[i]
	o.Nodes[i].Parts = nil
	for k, part := range node.Parts {
		if layers[k] == layers[0] {
			o.Nodes[i].Parts, o.Nodes[i].Layers = append(o.Nodes[i].Parts, part), layers[0]
			continue
		}
		if node.Weights != nil {
			o.shareWeights(i, len(o.Nodes))
		}
		o.Nodes = append(o.Nodes, asset.Node{
			Name: node.Name, Parent: i, Transform: asset.At(0, 0, 0), Parts: []asset.Part{part}, Layers: layers[k],
			Copies: node.Copies, Skin: node.Skin, Weights: node.Weights,
		})
	}
}

// shareWeights makes the clips morph one node as they do another.
func (o *outfit) shareWeights(from, to int) {
	for i := range o.Clips {
		clip := &o.Clips[i]
		for _, channel := range clip.Channels {
			if channel.Node == from && (channel.Property == asset.Weights || channel.Property == asset.Weight) {
				channel.Node = to
				clip.Channels = append(slices.Clip(clip.Channels), channel)
			}
		}
	}
}
