// Package deformtest has what tests of deformation share: seeded figures, and a plain CPU reference.
package deformtest

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
)

// Joints is how many joints a [Figure] has. They are the nodes from 1 on, each the child of the last.
const Joints = 6

// Figure returns a model within a few metres of its root, node 0. Its last three nodes hold a sphere
// that is skinned and morphed, one that is only skinned, and one that is only morphed. The clips "a"
// and "b" bend, stretch and morph them for a second.
func Figure(seed uint64, sides int) *asset.Model {
	r := random{rand.New(rand.NewPCG(seed, 0))}
	model := &asset.Model{Nodes: []asset.Node{{Parent: asset.NoParent, Transform: asset.At(0, 0, 0)}}}
	skin := &asset.Skin{}
	for i := range Joints {
		model.Nodes = append(model.Nodes, asset.Node{Parent: i, Transform: r.transform()})
		skin.Joints = append(skin.Joints, asset.Joint{Node: i + 1, JointFromMesh: r.transform().Matrix()})
	}
	const morphs = 5
	mesh := r.sphere(sides, 1+int(seed%8), morphs)
	parts := []asset.Part{{Mesh: mesh, Material: asset.NewMaterial(mgl32.Vec3{0.8, 0.5, 0.3}, 0.6)}}
	model.Nodes = append(model.Nodes,
		asset.Node{Transform: asset.At(50, 0, 0).Scaled(-3, 1, 1), Parts: parts, Skin: skin, Weights: r.numbers(morphs, -1, 1)},
		asset.Node{Parent: 2, Transform: r.transform(), Parts: parts, Skin: &asset.Skin{Joints: append(skin.Joints[1:Joints:Joints], skin.Joints[0])}},
		asset.Node{Parent: 3, Transform: asset.At(1, 0, 0), Parts: parts, Weights: make([]float32, morphs)})

	for _, name := range []string{"a", "b"} {
		clip := asset.Clip{Name: name}
		add := func(node int, property asset.Property, values ...float32) {
			clip.Channels = append(clip.Channels, asset.Channel{Node: node, Property: property, Times: []float32{0, 1}, Values: values})
		}
		for node := 1; node <= Joints; node++ {
			add(node, asset.Position, r.numbers(6, -0.4, 0.4)...)
			add(node, asset.Scale, r.numbers(6, 0.8, 1.25)...)
			turns := r.numbers(8, -0.15, 0.15)
			turns[3], turns[7] = 1, 1
			add(node, asset.Rotation, turns...)
		}
		add(Joints+1, asset.Weights, r.numbers(2*morphs, -1, 1)...)
		add(Joints+3, asset.Weights, r.numbers(2*morphs, -1, 1)...)
		model.Clips = append(model.Clips, clip)
	}
	return model
}

type random struct{ *rand.Rand }

func (r random) numbers(count int, low, high float32) []float32 {
	numbers := make([]float32, count)
	for i := range numbers {
		numbers[i] = low + (high-low)*r.Float32()
	}
	return numbers
}

func (r random) vector(reach float32) mgl32.Vec3 { return mgl32.Vec3(r.numbers(3, -reach, reach)) }

func (r random) transform() asset.Transform {
	return asset.At(r.vector(0.4).Elem()).Turned(r.vector(0.3).Vec2().Elem())
}

func (r random) sphere(sides, influences, morphs int) *asset.Mesh {
	mesh := asset.Sphere(sides)
	mesh.Morphs = make([]asset.Morph, morphs)
	for vertex, normal := range mesh.Normals {
		mesh.Tangents = append(mesh.Tangents, normal.Cross(r.vector(1)).Normalize().Vec4(float32(1-vertex%2*2)))
		for _, weight := range r.numbers(influences, 0.01, 2) {
			mesh.Influences = append(mesh.Influences, asset.Influence{Joint: uint16(r.IntN(Joints)), Weight: weight})
		}
		for i := range mesh.Morphs {
			for _, offsets := range []*[]asset.Offset{&mesh.Morphs[i].Positions, &mesh.Morphs[i].Normals, &mesh.Morphs[i].Tangents} {
				if r.IntN(3) == 0 {
					*offsets = append(*offsets, asset.Offset{Vertex: uint32(vertex), By: r.vector(0.15)})
				}
			}
		}
	}
	return mesh
}
