package asset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Topology says what a mesh's indices form.
type Topology uint8

// The topologies. A triangle's front is where its corners run anticlockwise.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Mesh is indexed geometry. Its normals, tangents, UVs and colours are each nil or as long as Positions.
type Mesh struct {
	Topology  Topology
	Indices   []uint32
	Positions []mgl32.Vec3
	// Normals have unit length. Without them triangles are shaded flat, and lines and points are unlit.
	Normals []mgl32.Vec3
	// Tangents point along +U, with the handedness, 1 or -1, last. Without them a normal map's
	// directions are worked out from its UVs.
	Tangents []mgl32.Vec4
	// UVs are two sets of texture coordinates, whose origin is an image's top left corner.
	UVs [2][]mgl32.Vec2
	// Colors multiply the material's base colour and alpha.
	Colors []mgl32.Vec4
	// Influences has the same number of entries for each vertex, vertex after vertex. They apply only in a node that
	// has a Skin.
	Influences []Influence
	// Morphs are the morph targets. They apply only in a node that has Weights.
	Morphs []Morph
}

// Validate reports the first reason why the mesh cannot be drawn.
func (m *Mesh) Validate() error {
	if m.Topology > Points {
		return fmt.Errorf("topology %d is unknown", m.Topology)
	}
	if corners := 3 - int(m.Topology); len(m.Indices) == 0 || len(m.Indices)%corners != 0 {
		return fmt.Errorf("it has %d indices, and needs a positive multiple of %d", len(m.Indices), corners)
	}
	count := len(m.Positions)
	if last := slices.Max(m.Indices); int(last) >= count {
		return fmt.Errorf("index %d is past its %d positions", last, count)
	}
	names := [...]string{"Normals", "Tangents", "UVs[0]", "UVs[1]", "Colors"}
	for i, length := range [...]int{len(m.Normals), len(m.Tangents), len(m.UVs[0]), len(m.UVs[1]), len(m.Colors)} {
		if length != 0 && length != count {
			return fmt.Errorf("it has %d %s for %d positions", length, names[i], count)
		}
	}
	if bounds := m.Bounds(); !bounds.Finite() {
		return errors.New("a position is not finite")
	}
	return cmp.Or(m.validateInfluences(), m.validateMorphs())
}
