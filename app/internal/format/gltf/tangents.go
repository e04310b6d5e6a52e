package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/format/mikktspace"
)

// tangentKey is all that decides a mesh's generated tangents: they follow the image of one map.
type tangentKey struct {
	mesh      *asset.Mesh
	uvSet     int
	transform mgl32.Mat2
}

// tangentMap returns the map whose directions a material needs, or nil. It need not be present.
func (l *loader) tangentMap(index *int, m *asset.Material) *asset.Map {
	switch {
	case m.NormalMap.Present():
		return &m.NormalMap
	case m.ClearcoatNormalMap.Present():
		return &m.ClearcoatNormalMap
	case m.Anisotropy > 0 || index != nil && l.isAnimated("/materials/%d/extensions/KHR_materials_anisotropy/anisotropyStrength", *index):
		return &m.AnisotropyMap
	}
	return nil
}

// withTangents returns a mesh that has tangents for a map, if there is one, and the mesh has what they are made from.
func (l *loader) withTangents(m *asset.Mesh, along *asset.Map) (*asset.Mesh, error) {
	if along == nil || m.Tangents != nil || m.Topology != asset.Triangles || m.Normals == nil || m.UVs[along.UVSet] == nil {
		return m, nil
	}
	key := tangentKey{m, along.UVSet, or(along.Transform, mgl32.Ident3()).Mat2()}
	if key.transform.Det() == 0 { // it may be animated
		key.transform = mgl32.Ident2()
	}
	return l.geometry.tangents.get(key, func() (*asset.Mesh, error) {
		uvs := m.UVs[key.uvSet]
		if key.transform != mgl32.Ident2() {
			uvs = slices.Clone(uvs)
			for i, uv := range uvs {
				uvs[i] = key.transform.Mul2x1(uv)
			}
		}
		space := mikktspace.New(mikktspace.Mesh{Indices: m.Indices, Positions: m.Positions, Normals: m.Normals, UVs: uvs})
		split, err := l.split(m, space)
		if err == nil {
			err = l.morphTangents(split, m, space)
		}
		if err != nil {
			return nil, fmt.Errorf("with tangents, %w", err)
		}
		return split, nil
	})
}

// split returns a copy of a mesh with a space's vertices, and no morphs.
func (l *loader) split(m *asset.Mesh, space *mikktspace.Space) (*asset.Mesh, error) {
	to, err := l.copyMesh(m, len(space.Tangents))
	if err != nil {
		return nil, err
	}
	count, splits := len(m.Positions), space.Splits
	to.Indices, to.Tangents, to.Morphs = space.Indices, space.Tangents, nil
	to.Positions, to.Normals = withCopies(m.Positions, count, splits), withCopies(m.Normals, count, splits)
	to.UVs[0], to.UVs[1] = withCopies(m.UVs[0], count, splits), withCopies(m.UVs[1], count, splits)
	to.Colors, to.Influences = withCopies(m.Colors, count, splits), withCopies(m.Influences, count, splits)
	for i, tangent := range to.Tangents {
		if tangent.Vec3() == (mgl32.Vec3{}) {
			to.Tangents[i] = perpendicular(to.Normals[i]).Vec4(cmp.Or(tangent[3], 1))
		}
	}
	return to, nil
}

// withCopies returns a vertex attribute with the values of the copied vertices appended.
func withCopies[T any](values []T, vertices int, copied []uint32) []T {
	each := len(values) / vertices
	values = slices.Grow(slices.Clip(values), each*len(copied))
	for _, vertex := range copied {
		values = append(values, values[int(vertex)*each:][:each]...)
	}
	return values
}

// morphTangents gives a split mesh the morphs of its source, each of which turns the tangents to those of its own shape.
func (l *loader) morphTangents(to, source *asset.Mesh, space *mikktspace.Space) error {
	if source.Morphs == nil {
		return nil
	}
	copies := map[uint32][]uint32{}
	for i, vertex := range space.Splits {
		copies[vertex] = append(copies[vertex], uint32(len(source.Positions)+i))
	}
	copied := func(offsets []asset.Offset) []asset.Offset {
		all := slices.Clip(offsets)
		for _, offset := range offsets {
			for _, vertex := range copies[offset.Vertex] {
				all = append(all, asset.Offset{Vertex: vertex, By: offset.By})
			}
		}
		return all
	}
	positions, normals := slices.Clone(source.Positions), slices.Clone(source.Normals)
	for _, morph := range source.Morphs {
		var moved []uint32
		for _, o := range morph.Positions {
			positions[o.Vertex], moved = positions[o.Vertex].Add(o.By), append(moved, o.Vertex)
		}
		for _, o := range morph.Normals {
			normals[o.Vertex], _ = unit(normals[o.Vertex].Add(o.By))
			moved = append(moved, o.Vertex)
		}
		split := asset.Morph{Positions: copied(morph.Positions), Normals: copied(morph.Normals)}
		work := space.Morph(positions, normals, moved, func(vertex uint32, tangent mgl32.Vec3) {
			const unseen = 1.0 / 512 // the renderer keeps 8 bits
			if by := tangent.Sub(to.Tangents[vertex].Vec3()); tangent != (mgl32.Vec3{}) && by.Len() > unseen {
				split.Tangents = append(split.Tangents, asset.Offset{Vertex: vertex, By: by})
			}
		})
		added := len(split.Positions) - len(morph.Positions) + len(split.Normals) - len(morph.Normals) + len(split.Tangents)
		if err := cmp.Or(l.reserve(added, offsetBytes), l.reserve(work, 1)); err != nil {
			return err
		}
		for _, vertex := range moved {
			positions[vertex], normals[vertex] = source.Positions[vertex], source.Normals[vertex]
		}
		to.Morphs = append(to.Morphs, split)
	}
	return nil
}
