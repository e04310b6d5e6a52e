package world

import (
	"fmt"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/deform"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/geometry"
	"github.com/sconce3d/sconce/app/internal/render/gpuscene/material"
	"github.com/sconce3d/sconce/instancing"
)

// model is an asset.Model that is on the GPU, and what its objects share.
type model struct {
	source *asset.Model
	atRest *asset.Poser
	parts  []part // of every node in turn
	nodes  []node
	lit    []int // the nodes that have a light
	skins  []skin
	// animated has the nodes that draw each material which a clip sets.
	animated map[*asset.Material][]int
	// tracked says that a pose may set more than transforms and weights.
	tracked bool
}

// node says what depends on a node, by index into the model's lists.
type node struct {
	firstPart, endPart int
	light              int
	skins              []int // of which it is a joint
}

// skin is a skin, and the parts that it places.
type skin struct {
	source *asset.Skin
	parts  []int
}

// part is an asset.Part of one node.
type part struct {
	source   asset.Part
	node     int
	mesh     *mesh
	material material.ID
	revision uint64 // changes with an animated material
	style
	shaping material.Shaping
	targets []*asset.Target // that it shows

	level  int     // of detail
	riders []*part // coarser ones, which its instances draw too
	rides  bool
}

// style is what a part's instances depend on among its material's factors.
type style struct {
	variant  material.Variant
	casts    bool
	glossy   bool
	features material.Features
}

func (w *World) styleOf(p *part) style {
	m, variant := p.source.Material, w.materials.VariantOf(p.source, p.material)
	glossy := !variant.Unlit() && (m.Specular > 0 || m.Metallic > 0 || m.Clearcoat > 0 || variant.Hooked())
	return style{variant, material.Casts(p.source), glossy, material.FeaturesOf(m)}
}

type mesh struct {
	id       instancing.MeshID
	contents *asset.Mesh // as last updated
	bounds   asset.Box
	solid    bool
	coarse   bool
	// A mesh that can deform has a source, and keeps its packed vertices for each shape to copy.
	source *deform.Source
	packed *instancing.Mesh
}

// Hold puts a model's meshes and materials on the GPU, and keeps them there until a matching Drop,
// whether or not an object shows them. The model must not change meanwhile.
func (w *World) Hold(source *asset.Model) error {
	_, err := w.acquire(source)
	return err
}

// Drop undoes a Hold.
func (w *World) Drop(source *asset.Model) { w.models.Drop(source, w.dropParts) }

func (w *World) acquire(source *asset.Model) (*model, error) {
	return w.models.Acquire(source, func() (*model, error) {
		if err := source.Validate(); err != nil {
			return nil, err
		}
		m := &model{source: source, atRest: asset.NewPoser(source), nodes: make([]node, len(source.Nodes))}
		for i := range source.Nodes {
			from := &source.Nodes[i]
			m.nodes[i] = node{firstPart: len(m.parts), light: len(m.lit)}
			if from.Light != nil {
				m.lit = append(m.lit, i)
			}
			for level, sourcePart := range from.AllParts() {
				p, err := w.acquirePart(sourcePart, i)
				if err != nil {
					w.dropParts(m)
					return nil, fmt.Errorf("node %d (%q): %w", i, from.Name, err)
				}
				p.level = level
				m.parts = append(m.parts, p)
			}
			m.nodes[i].endPart = len(m.parts)
		}
		for i, node := range m.nodes {
			if len(source.Nodes[i].Levels) > 0 {
				seatRiders(m.parts[node.firstPart:node.endPart])
			}
		}
		m.tracked = slices.ContainsFunc(source.Clips, setsValues)
		m.findSkins()
		m.findAnimatedMaterials()
		return m, nil
	})
}

func setsValues(clip asset.Clip) bool {
	return slices.ContainsFunc(clip.Channels, func(c asset.Channel) bool {
		return !slices.Contains([]asset.Property{asset.Position, asset.Rotation, asset.Scale, asset.Weights, asset.Weight}, c.Property)
	})
}

func (m *model) findSkins() {
	indices := map[*asset.Skin]int{}
	for i := range m.parts {
		from := &m.source.Nodes[m.parts[i].node]
		if !from.Skins(m.parts[i].source.Mesh) {
			continue
		}
		index, known := indices[from.Skin]
		if !known {
			index = len(m.skins)
			indices[from.Skin], m.skins = index, append(m.skins, skin{source: from.Skin})
			for _, joint := range from.Skin.Joints {
				m.nodes[joint.Node].skins = append(m.nodes[joint.Node].skins, index)
			}
		}
		m.skins[index].parts = append(m.skins[index].parts, i)
	}
}

func (w *World) acquirePart(source asset.Part, node int) (p part, err error) {
	source.Material = material.OrAbsent(source.Material)
	p = part{source: source, node: node, targets: targetsOf(source.Material)}
	if p.mesh, err = w.meshes.Acquire(source.Mesh, func() (*mesh, error) { return w.addMesh(w.latest.Of(source.Mesh)) }); err != nil {
		return p, fmt.Errorf("mesh: %w", err)
	}
	if p.material, err = w.materials.Acquire(source.Material); err != nil {
		w.meshes.Drop(source.Mesh, w.removeMesh)
		return p, err
	}
	p.style, p.shaping = w.styleOf(&p), w.materials.Shaping(p.material)
	return p, nil
}

func (w *World) dropParts(m *model) {
	for i := range m.parts {
		w.meshes.Drop(m.parts[i].source.Mesh, w.removeMesh)
		w.materials.Drop(m.parts[i].source.Material)
	}
}

func (w *World) addMesh(source *asset.Mesh) (*mesh, error) {
	if err := source.Validate(); err != nil {
		return nil, err
	}
	packed := geometry.Pack(source)
	id, err := w.instances.AddMesh(packed)
	if err != nil {
		return nil, err
	}
	m := &mesh{id: id, contents: source, bounds: packed.Bounds, solid: geometry.Solid(source), coarse: geometry.Coarse(source)}
	if len(source.Influences) > 0 || len(source.Morphs) > 0 {
		if m.source, err = w.deformer.AddSource(source, w.rangeOf(id)); err != nil {
			w.removeMesh(m)
			return nil, err
		}
		m.packed = &packed
	}
	return m, nil
}

func (w *World) removeMesh(m *mesh) {
	if m.source != nil {
		w.deformer.RemoveSource(m.source)
	}
	must(w.instances.RemoveMesh(m.id))
}

func (w *World) rangeOf(id instancing.MeshID) instancing.Range {
	where, err := w.instances.Range(id)
	must(err)
	return where
}
