// Package asset is the plain data that the engine draws: meshes, materials, lights, cameras, and
// models made of them. It follows glTF: metres, +Y up, right-handed, linear colour, and cameras and
// lights that look down -Z. It needs no GPU.
package asset

import (
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"
)

// Model is a hierarchy of nodes. What they point to may be shared, and is then stored once.
type Model struct {
	// Nodes lists every parent before its children.
	Nodes []Node
}

// NoParent is the Parent of a root node.
const NoParent = -1

// Node places any of a mesh, a light and a camera.
type Node struct {
	Name   string
	Parent int // an index into Model.Nodes, or NoParent
	// Transform places the node in its parent.
	Transform Transform
	Parts     []Part
	// Copies, if not nil, draws Parts once at each of these places in the node, instead of once.
	Copies []Transform
	Light  *Light
	Camera *Camera
}

// Part is a mesh and the material it is drawn with.
type Part struct {
	Mesh     *Mesh
	Material *Material
}

// WorldFromNodes returns each node's matrix when the model itself is at worldFromModel.
func (m *Model) WorldFromNodes(worldFromModel mgl32.Mat4) []mgl32.Mat4 {
	matrices := make([]mgl32.Mat4, len(m.Nodes))
	for i := range m.Nodes {
		node, parent := &m.Nodes[i], worldFromModel
		if node.Parent != NoParent {
			parent = matrices[node.Parent]
		}
		matrices[i] = parent.Mul4(node.Transform.Matrix())
	}
	return matrices
}

// Bounds returns the box around the model's meshes. It is not [Box.Finite] if there are none.
func (m *Model) Bounds() Box {
	whole, meshes := EmptyBox(), map[*Mesh]Box{}
	for i, worldFromNode := range m.WorldFromNodes(mgl32.Ident4()) {
		for _, part := range m.Nodes[i].Parts {
			box, known := meshes[part.Mesh]
			if !known {
				box = part.Mesh.Bounds()
				meshes[part.Mesh] = box
			}
			for worldFromMesh := range m.Nodes[i].Places(worldFromNode) {
				if placed := box.Transformed(worldFromMesh); placed.Finite() {
					whole = whole.Union(placed)
				}
			}
		}
	}
	return whole
}

// Places yields the matrix of each place where the node's parts are drawn.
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

// Validate reports the first fault in the model's hierarchy. Meshes have their own [Mesh.Validate].
func (m *Model) Validate() error {
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if node.Parent < NoParent || node.Parent >= i {
			return fmt.Errorf("node %d (%q): its parent, %d, is neither NoParent nor an earlier node", i, node.Name, node.Parent)
		}
		for _, part := range node.Parts {
			if part.Mesh == nil || part.Material == nil {
				return fmt.Errorf("node %d (%q): a part needs both a mesh and a material", i, node.Name)
			}
		}
	}
	return nil
}
