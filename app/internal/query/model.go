package query

import (
	"slices"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/kept"
	"github.com/sconce3d/sconce/decalfx"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// Model is what all things that show a model share.
type Model struct {
	source *asset.Model
	pieces []piece
	first  []int          // each node's first piece, and then the end
	layers decalfx.Layers // that nodes have of their own
	rest   body
	// fresh is the count of replaced meshes at which it was last known to have none of them.
	fresh uint64
}

// piece is a part at one of its node's places.
type piece struct {
	asset.Part
	mesh       *mesh
	node, copy int
	shape      int // among a body's, or rigid
}

const rigid = -1

// NewModel returns nil if the model is not valid, or has no triangles. The source must not change afterwards.
func NewModel(source *asset.Model, meshes *Meshes) *Model {
	if source.Validate() != nil {
		return nil
	}
	m := &Model{source: source, fresh: meshes.replaced, rest: body{poser: asset.NewPoser(source)}}
	for i := range source.Nodes {
		node := &source.Nodes[i]
		m.first, m.layers = append(m.first, len(m.pieces)), m.layers|node.Layers
		for _, part := range node.Parts {
			p := piece{Part: part, mesh: meshes.get(part.Mesh), node: i, shape: rigid}
			if p.mesh == nil {
				continue
			}
			if node.Skins(part.Mesh) || node.Morphs(part.Mesh) {
				shape := deformed{mesh: p.mesh, node: i}
				if node.Skins(part.Mesh) {
					shape.skin = node.Skin
				}
				shape.follow(m.rest.poser)
				p.shape, m.rest.shapes = len(m.rest.shapes), append(m.rest.shapes, shape)
			}
			for ; p.copy < len(node.Copies) || p.copy == 0 && node.Copies == nil; p.copy++ {
				m.pieces = append(m.pieces, p)
			}
		}
	}
	if m.first, m.rest.Model = append(m.first, len(m.pieces)), m; len(m.pieces) == 0 {
		return nil
	}
	m.rest.tree = newTree(len(m.pieces), m.rest.boxOf)
	return m
}

// Stale reports whether one of the model's meshes has been updated, so that it must be made again.
func (m *Model) Stale(meshes *Meshes) bool {
	if m == nil || m.fresh == meshes.replaced {
		return false
	}
	if slices.ContainsFunc(m.pieces, func(p piece) bool { return p.mesh.replaced }) {
		return true
	}
	m.fresh = meshes.replaced
	return false
}

// body is a model in a pose.
type body struct {
	*Model
	pose   kept.Pose
	poser  *asset.Poser
	shapes []deformed
	tree   tree // of the pieces
}

// posed returns the body in a pose. It changes b in place, unless that is the shared one at rest.
func (b *body) posed(pose asset.Pose) *body {
	if b.pose.Equal(&pose) {
		return b
	}
	if b == &b.rest {
		b = &body{Model: b.Model, poser: b.poser.Clone(), shapes: slices.Clone(b.shapes), tree: b.tree.clone()}
		for i, shape := range b.shapes {
			b.shapes[i] = deformed{mesh: shape.mesh, node: shape.node, skin: shape.skin}
		}
	}
	b.pose.Set(pose)
	moved, _ := b.poser.Set(pose)
	for i := range b.shapes {
		b.shapes[i].follow(b.poser)
	}
	for i := range b.shapes {
		b.place(b.shapes[i].node)
	}
	for _, node := range moved {
		b.place(node)
	}
	for _, node := range b.poser.Changes().Visible {
		b.place(node)
	}
	return b
}

func (b *body) place(node int) {
	for i := b.first[node]; i < b.first[node+1]; i++ {
		b.tree.move(i, b.boxOf(i))
	}
}

func (b *body) boxOf(index int) aabb.Box {
	p := &b.pieces[index]
	if !b.poser.Visible(p.node) {
		return aabb.Empty()
	}
	modelFromMesh := b.placeOf(p)
	if p.shape != rigid {
		return modelFromMesh.visibleBox(b.shapes[p.shape].box)
	}
	return modelFromMesh.visibleBox(p.mesh.box)
}

func (b *body) placeOf(p *piece) affine {
	place := identity
	if p.shape == rigid || b.shapes[p.shape].skin == nil {
		place = affineOf(b.poser.ModelFromNode(p.node))
	}
	if copies := b.source.Nodes[p.node].Copies; copies != nil {
		return place.mul(widened(copies[p.copy].Matrix()))
	}
	return place
}

// jointOf returns the node with the greatest influence on a corner of a triangle, or else the piece's own.
func (m *Model) jointOf(piece, triangle int) int {
	p := &m.pieces[piece]
	node := &m.source.Nodes[p.node]
	if !node.Skins(p.Mesh) {
		return p.node
	}
	var most asset.Influence
	each := len(p.mesh.Influences) / len(p.mesh.Positions)
	for _, vertex := range p.mesh.Indices[3*triangle:][:3] {
		for _, influence := range p.mesh.Influences[int(vertex)*each:][:each] {
			if influence.Weight > most.Weight {
				most = influence
			}
		}
	}
	return node.Skin.Joints[most.Joint].Node
}

// materialOf returns the model's material for a piece in a variant.
func (m *Model) materialOf(p *piece, variant string) *asset.Material {
	for i := 0; i < len(m.source.Variants) && variant != ""; i++ {
		if v := &m.source.Variants[i]; v.Name == variant && v.Materials[p.Part] != nil {
			return v.Materials[p.Part]
		}
	}
	return p.Material
}
