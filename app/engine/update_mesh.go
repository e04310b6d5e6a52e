package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// nextMesh returns a copy of a mesh's new contents, if the pipelines and skins that serve the mesh serve those too.
func nextMesh(mesh, next *asset.Mesh) (*asset.Mesh, error) {
	switch {
	case mesh == nil || next == nil:
		return nil, errors.New("it or its new contents are nil")
	case mesh == next:
		return nil, errors.New("the new contents need buffers of their own, as the engine may be reading the mesh")
	case len(next.Indices) == 0 && mesh.Topology < asset.Points && len(mesh.Influences)+len(mesh.Morphs) == 0:
		return speck(mesh), nil
	case next.Topology != mesh.Topology:
		return nil, errors.New("the new contents have another Topology")
	case len(next.Morphs) != len(mesh.Morphs):
		return nil, fmt.Errorf("it has %d Morphs, and the new contents have %d", len(mesh.Morphs), len(next.Morphs))
	}
	for i, name := range [...]string{"Normals", "Tangents", "Colors", "Influences"} {
		if had, has := attributesOf(mesh)[i] > 0, attributesOf(next)[i] > 0; had && !has {
			return nil, fmt.Errorf("it has %s, and the new contents have none", name)
		} else if has && !had {
			return nil, fmt.Errorf("the new contents have %s, and it has none", name)
		}
	}
	if had, has := lastJoint(mesh), lastJoint(next); has > had {
		return nil, fmt.Errorf("the new contents name joint %d, and it names none after %d", has, had)
	}
	if err := next.Validate(); err != nil {
		return nil, err
	}
	return cloneMesh(next), nil
}

func attributesOf(m *asset.Mesh) [4]int {
	return [...]int{len(m.Normals), len(m.Tangents), len(m.Colors), len(m.Influences)}
}

func lastJoint(m *asset.Mesh) (last uint16) {
	for _, influence := range m.Influences {
		last = max(last, influence.Joint)
	}
	return last
}

// speck stands for an empty mesh: its one triangle or line has no size.
func speck(like *asset.Mesh) *asset.Mesh {
	return &asset.Mesh{Topology: like.Topology, Indices: make([]uint32, 3-like.Topology), Positions: make([]mgl32.Vec3, 1)}
}

func cloneMesh(m *asset.Mesh) *asset.Mesh {
	own := &asset.Mesh{
		Topology: m.Topology, Indices: slices.Clone(m.Indices), Positions: slices.Clone(m.Positions), Normals: slices.Clone(m.Normals),
		Tangents: slices.Clone(m.Tangents), UVs: [2][]mgl32.Vec2{slices.Clone(m.UVs[0]), slices.Clone(m.UVs[1])},
		Colors: slices.Clone(m.Colors), Influences: slices.Clone(m.Influences),
	}
	for _, morph := range m.Morphs {
		own.Morphs = append(own.Morphs, asset.Morph{Positions: slices.Clone(morph.Positions), Normals: slices.Clone(morph.Normals), Tangents: slices.Clone(morph.Tangents)})
	}
	return own
}
