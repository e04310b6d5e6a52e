// Package asset is the plain data that the engine draws: meshes, materials, lights, cameras, and
// models made of them. It follows glTF: metres, +Y up, right-handed, linear colour, and cameras and
// lights that look down -Z. It needs no GPU.
package asset

import "github.com/go-gl/mathgl/mgl32"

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
