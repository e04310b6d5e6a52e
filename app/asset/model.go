// Package asset is the plain data that the engine draws: meshes, materials, lights, cameras,
// animations, and models made of them. It follows glTF: metres, +Y up, right-handed, linear colour,
// and cameras and lights that look down -Z. It needs no GPU.
package asset

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/decalfx"
)

// Model is a hierarchy of nodes. What they point to may be shared, and is then stored once.
type Model struct {
	// Nodes lists every parent before its children.
	Nodes []Node
	// Clips are its animations, among which a [Pose] chooses.
	Clips []Clip
	// Rest has the rest values of animated properties that a material stores only combined, as channels of one key
	// each: [Emissive], [EmissiveStrength] (default 1), and the offset, rotation and scale of a map's transform.
	Rest []Channel
	// Variants are other sets of materials, among which a draw chooses.
	Variants []Variant
}

// NewModel returns a model of one mesh, at its origin.
func NewModel(mesh *Mesh, material *Material) *Model {
	return &Model{Nodes: []Node{{Parent: NoParent, Transform: At(0, 0, 0), Parts: []Part{{mesh, material}}}}}
}

// NoParent is the Parent of a root node.
const NoParent = -1

// Node is a transform in a model's hierarchy, with optional meshes, a light and a camera.
type Node struct {
	Name   string
	Parent int // an index into Model.Nodes, or NoParent
	// Transform places the node in its parent.
	Transform Transform
	// Hidden leaves out the parts and lights of the node and of all below it. Cameras and joints still work.
	Hidden bool
	Parts  []Part
	// Levels are levels of detail, from fine to coarse. They replace Parts when the node is small on screen.
	Levels []Level
	// Layers, if not 0, are those of Parts, in place of the ones the model is drawn with. Children do not inherit them.
	Layers decalfx.Layers
	// Copies, if not nil, instances Parts: they are drawn once at each of these transforms, relative to the node.
	Copies []Transform
	// Skin, if not nil, deforms the parts that have Influences. The node's own transform does not affect those parts.
	Skin *Skin
	// Weights, if not nil, has the weight at rest of each of the parts' Morphs.
	Weights []float32
	Light   *Light
	Camera  *Camera
}

// Part is a mesh and the material it is drawn with.
type Part struct {
	Mesh     *Mesh
	Material *Material
}

// WorldFromNodes returns the matrix of each node of a valid model that stands at worldFromModel in a
// pose. To ask in every frame, keep a [Poser].
func (m *Model) WorldFromNodes(worldFromModel mgl32.Mat4, pose Pose) []mgl32.Mat4 {
	poser, wide := NewPoser(m), precise.Widen(worldFromModel)
	poser.Set(pose)
	matrices := make([]mgl32.Mat4, len(m.Nodes))
	for i := range matrices {
		matrices[i] = precise.Narrow(wide.Mul4(poser.ModelFromNode(i)))
	}
	return matrices
}

// Places yields the world matrix of each of the node's Copies, or the node's own if Copies is nil.
func (n *Node) Places(worldFromNode mgl32.Mat4) iter.Seq[mgl32.Mat4] {
	return func(yield func(mgl32.Mat4) bool) {
		if n.Copies == nil {
			yield(worldFromNode)
		}
		for i := range n.Copies {
			if !yield(worldFromNode.Mul4(n.Copies[i].Matrix())) {
				return
			}
		}
	}
}

// Validate reports the first fault in the model's nodes, clips and variants. Meshes have their own [Mesh.Validate].
func (m *Model) Validate() error {
	skins, jointsNeeded := map[*Skin]bool{}, map[*Mesh]int{}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		err := node.validateParts(jointsNeeded)
		if node.Parent < NoParent || node.Parent >= i {
			err = fmt.Errorf("its parent, %d, is neither NoParent nor an earlier node", node.Parent)
		}
		if err == nil && node.Skin != nil && !skins[node.Skin] {
			skins[node.Skin], err = true, node.Skin.validate(len(m.Nodes))
		}
		if err != nil {
			return fmt.Errorf("node %d (%q): %w", i, node.Name, err)
		}
	}
	return cmp.Or(m.validateClips(), m.validateVariants())
}

// validateParts adds to jointsNeeded the skinned meshes that it is the first to meet.
func (n *Node) validateParts(jointsNeeded map[*Mesh]int) error {
	for _, part := range n.AllParts() {
		mesh := part.Mesh
		if mesh == nil || part.Material == nil {
			return errors.New("a part needs both a mesh and a material")
		}
		if n.Morphs(mesh) && len(n.Weights) != len(mesh.Morphs) {
			return fmt.Errorf("it has %d weights for a mesh of %d morphs", len(n.Weights), len(mesh.Morphs))
		}
		if !n.Skins(mesh) {
			continue
		}
		if jointsNeeded[mesh] == 0 {
			jointsNeeded[mesh] = mesh.jointsNeeded()
		}
		if needed := jointsNeeded[mesh]; needed > len(n.Skin.Joints) {
			return fmt.Errorf("a mesh follows joint %d, but its skin has %d joints", needed-1, len(n.Skin.Joints))
		}
	}
	return n.validateLevels()
}
