package asset

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/internal/base/precise"
	"github.com/sconce3d/sconce/gpu/aabb"
)

// Bounds returns the box around a valid model's visible meshes in a pose. It is not [Box.Finite] if there
// are none. It visits every vertex, so it is not for each frame.
func (m *Model) Bounds(pose Pose) Box {
	poser := NewPoser(m)
	poser.Set(pose)
	whole, rigid := aabb.Empty(), map[*Mesh]Box{}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if !poser.Visible(i) {
			continue
		}
		for _, part := range node.Parts {
			modelFromMesh := precise.Narrow(poser.ModelFromNode(i))
			box, known := rigid[part.Mesh]
			switch mesh := part.Mesh; {
			case node.Skins(mesh):
				box, modelFromMesh = boxAround(poser.skinned(node.Skin, mesh, mesh.morphed(poser.Weights(i)))), mgl32.Ident4()
			case node.Morphs(mesh):
				box = boxAround(mesh.morphed(poser.Weights(i)))
			case !known:
				box = mesh.Bounds()
				rigid[mesh] = box
			}
			for place := range node.Places(modelFromMesh) {
				if placed := box.Transformed(place); placed.Finite() {
					whole = whole.Union(placed)
				}
			}
		}
	}
	return whole
}

// Bounds returns the box around the positions.
func (m *Mesh) Bounds() Box { return boxAround(m.Positions) }

func boxAround(points []mgl32.Vec3) Box {
	box := aabb.Empty()
	for axis := range 3 {
		low, high := box.Min[axis], box.Max[axis]
		for i := range points {
			low, high = min(low, points[i][axis]), max(high, points[i][axis])
		}
		box.Min[axis], box.Max[axis] = low, high
	}
	return box
}

// morphed returns a copy of the positions, with the morphs added.
func (m *Mesh) morphed(weights []float32) []mgl32.Vec3 {
	positions := slices.Clone(m.Positions)
	for i := range min(len(weights), len(m.Morphs)) {
		for _, offset := range m.Morphs[i].Positions {
			positions[offset.Vertex] = positions[offset.Vertex].Add(offset.By.Mul(weights[i]))
		}
	}
	return positions
}

// skinned carries a mesh's positions into the model's space, in place.
func (p *Poser) skinned(skin *Skin, mesh *Mesh, positions []mgl32.Vec3) []mgl32.Vec3 {
	modelFromMesh := make([]mgl32.Mat4, mesh.jointsNeeded())
	for i := range modelFromMesh {
		joint := skin.Joints[i]
		joint.JointFromMesh.SetRow(3, mgl32.Vec4{3: 1})
		modelFromMesh[i] = precise.Narrow(p.ModelFromNode(joint.Node).Mul4(precise.Widen(joint.JointFromMesh)))
	}
	each := len(mesh.Influences) / len(positions)
	for i, position := range positions {
		var sum mgl32.Vec4
		for _, influence := range mesh.Influences[i*each:][:each] {
			sum = sum.Add(modelFromMesh[influence.Joint].Mul4x1(position.Vec4(1)).Mul(influence.Weight))
		}
		positions[i] = sum.Vec3().Mul(1 / sum[3])
	}
	return positions
}
