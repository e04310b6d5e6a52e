package asset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/base/limits"
)

// Skin is the joints that deform a skinned mesh.
type Skin struct {
	Joints []Joint
}

// Joint is a node that vertices follow.
type Joint struct {
	Node int // an index into Model.Nodes
	// JointFromMesh is the inverse bind matrix: the inverse of the node's matrix in the pose in which the mesh was
	// modelled.
	// Its last row is taken to be 0, 0, 0, 1.
	JointFromMesh mgl32.Mat4
}

// Influence ties a vertex to a joint.
type Influence struct {
	Joint uint16 // an index into Skin.Joints
	// Weight is normalised by the sum of the vertex's weights, which must be above 0.
	Weight float32
}

// Morph is a morph target: what a weight of 1 adds to some of a mesh's vertices, before any skin moves them.
type Morph struct {
	Positions, Normals, Tangents []Offset
}

// Offset is what a morph adds to one vertex.
type Offset struct {
	Vertex uint32
	By     mgl32.Vec3
}

// Skins reports whether one of the node's meshes is skinned. If so, the joints position it, and not the node's
// transform.
func (n *Node) Skins(mesh *Mesh) bool { return n.Skin != nil && len(mesh.Influences) > 0 }

// Morphs reports whether the node's morph weights apply to one of its meshes.
func (n *Node) Morphs(mesh *Mesh) bool { return len(n.Weights) > 0 && len(mesh.Morphs) > 0 }

func (m *Mesh) validateInfluences() error {
	if len(m.Influences) == 0 {
		return nil
	}
	each := len(m.Influences) / len(m.Positions)
	if len(m.Influences)%len(m.Positions) != 0 || each > limits.VertexInfluences {
		return fmt.Errorf("it has %d Influences for %d positions, and needs the same number for each, up to %d",
			len(m.Influences), len(m.Positions), limits.VertexInfluences)
	}
	for vertex := range m.Positions {
		var sum, least float32
		for _, influence := range m.Influences[vertex*each:][:each] {
			sum, least = sum+influence.Weight, min(least, influence.Weight)
		}
		if least < 0 || sum == 0 || !allFinite([]float32{sum}) {
			return fmt.Errorf("vertex %d: the weights of its influences must be finite, not negative, and not all 0", vertex)
		}
	}
	return nil
}

func (m *Mesh) validateMorphs() error {
	if len(m.Morphs) > limits.MorphTargets {
		return fmt.Errorf("it has %d morphs, more than the limit of %d", len(m.Morphs), limits.MorphTargets)
	}
	for i, morph := range m.Morphs {
		for _, offsets := range [...][]Offset{morph.Positions, morph.Normals, morph.Tangents} {
			for _, offset := range offsets {
				if int(offset.Vertex) >= len(m.Positions) {
					return fmt.Errorf("morph %d: vertex %d is past the mesh's %d positions", i, offset.Vertex, len(m.Positions))
				}
				if !allFinite(offset.By[:]) {
					return fmt.Errorf("morph %d: an offset of vertex %d is not finite", i, offset.Vertex)
				}
			}
		}
	}
	return nil
}

func (s *Skin) validate(nodes int) error {
	if len(s.Joints) == 0 {
		return errors.New("its skin has no joints")
	}
	if i := slices.IndexFunc(s.Joints, func(j Joint) bool { return j.Node < 0 || j.Node >= nodes }); i >= 0 {
		return fmt.Errorf("joint %d of its skin is node %d, which is not one of the model's %d", i, s.Joints[i].Node, nodes)
	}
	return nil
}

// jointsNeeded returns how many joints a skin must have to carry the mesh.
func (m *Mesh) jointsNeeded() (count int) {
	for _, influence := range m.Influences {
		count = max(count, int(influence.Joint)+1)
	}
	return count
}
