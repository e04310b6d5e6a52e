package deformtest

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/precise"
)

// Bake returns each part of a posed model as a rigid mesh in the model's space, measured from an
// origin. It follows glTF's formulas, a vertex at a time and in 64 bits.
func Bake(model *asset.Model, pose asset.Pose, origin mgl64.Vec3) (parts []asset.Part) {
	poser := asset.NewPoser(model)
	poser.Set(pose)
	for i, node := range model.Nodes {
		for _, part := range node.Parts {
			rest := part.Mesh
			positions, normals, tangents := morph(rest, poser.Weights(i))
			baked := &asset.Mesh{Indices: rest.Indices, UVs: rest.UVs}
			mirrored := false
			for vertex, position := range positions {
				matrix := poser.ModelFromNode(i)
				if node.Skin != nil && rest.Influences != nil {
					matrix = blend(poser, node.Skin, rest, vertex)
				}
				mirrored = matrix.Det() < 0
				baked.Positions = append(baked.Positions, precise.NarrowVector(matrix.Mul4x1(position.Vec4(1)).Vec3().Sub(origin)))
				if rest.Normals != nil {
					baked.Normals = append(baked.Normals, precise.NarrowVector(matrix.Mat3().Inv().Transpose().Mul3x1(normals[vertex]).Normalize()))
					handedness := rest.Tangents[vertex][3]
					if mirrored {
						handedness = -handedness
					}
					baked.Tangents = append(baked.Tangents, precise.NarrowVector(matrix.Mat3().Mul3x1(tangents[vertex]).Normalize()).Vec4(handedness))
				}
			}
			if mirrored {
				baked.Indices = nil
				for k := 0; k < len(rest.Indices); k += 3 {
					baked.Indices = append(baked.Indices, rest.Indices[k], rest.Indices[k+2], rest.Indices[k+1])
				}
			}
			parts = append(parts, asset.Part{Mesh: baked, Material: part.Material})
		}
	}
	return parts
}

func morph(mesh *asset.Mesh, weights []float32) (positions, normals, tangents []mgl64.Vec3) {
	count := len(mesh.Positions)
	positions, normals, tangents = make([]mgl64.Vec3, count), make([]mgl64.Vec3, count), make([]mgl64.Vec3, count)
	for i := range mesh.Positions {
		positions[i] = precise.WidenVector(mesh.Positions[i])
	}
	for i := range mesh.Normals {
		normals[i], tangents[i] = precise.WidenVector(mesh.Normals[i]), precise.WidenVector(mesh.Tangents[i].Vec3())
	}
	for i, weight := range weights {
		add := func(values []mgl64.Vec3, offsets []asset.Offset) {
			for _, offset := range offsets {
				values[offset.Vertex] = values[offset.Vertex].Add(precise.WidenVector(offset.By).Mul(float64(weight)))
			}
		}
		add(positions, mesh.Morphs[i].Positions)
		add(normals, mesh.Morphs[i].Normals)
		add(tangents, mesh.Morphs[i].Tangents)
	}
	return positions, normals, tangents
}

func blend(poser *asset.Poser, skin *asset.Skin, mesh *asset.Mesh, vertex int) (sum mgl64.Mat4) {
	each := len(mesh.Influences) / len(mesh.Positions)
	for _, influence := range mesh.Influences[vertex*each:][:each] {
		joint := skin.Joints[influence.Joint]
		sum = sum.Add(poser.ModelFromNode(joint.Node).Mul4(precise.Widen(joint.JointFromMesh)).Mul(float64(influence.Weight)))
	}
	return sum.Mul(1 / sum[15])
}
