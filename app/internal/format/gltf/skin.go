package gltf

import (
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

// influences reads every pair of JOINTS_n and WEIGHTS_n. It also returns how many joints they need.
func (v *vertices) influences(attributes map[string]int) (influences []asset.Influence, needed int) {
	var joints, weights [][]mgl32.Vec4
	for set := 0; v.err == nil; set++ {
		jointsName, weightsName := fmt.Sprint("JOINTS_", set), fmt.Sprint("WEIGHTS_", set)
		j, w := lookUp(attributes, jointsName), lookUp(attributes, weightsName)
		if !j.present && !w.present {
			break
		}
		if j.present != w.present {
			v.err = fmt.Errorf("it has only one of %s and %s", jointsName, weightsName)
		} else if 4*set >= limits.VertexInfluences {
			v.err = fmt.Errorf("%s: a vertex has more than the limit of %d joints", jointsName, limits.VertexInfluences)
		}
		joints = append(joints, attribute(v, jointsName, j, &v.loader.geometry.vec4))
		weights = append(weights, attribute(v, weightsName, w, &v.loader.geometry.vec4))
	}
	if len(joints) == 0 || v.err != nil {
		return nil, 0
	}
	each := 4 * len(joints)
	influences = make([]asset.Influence, each*len(joints[0]))
	for vertex := range joints[0] {
		own, sum := influences[vertex*each:][:each], 0.0
		for i := range own {
			sum += float64(max(weights[i/4][vertex][i%4], 0))
		}
		for i := range own {
			joint, weight := joints[i/4][vertex][i%4], float64(weights[i/4][vertex][i%4])/sum
			if sum == 0 && i == 0 { // a vertex that the artist forgot follows its first joint
				weight = 1
			}
			if !(weight > 0) { // exporters leave any number as the joint of an unused influence
				continue
			}
			if joint != float32(uint16(mgl32.Clamp(joint, 0, math.MaxUint16))) {
				v.err = fmt.Errorf("JOINTS_%d: %v is not the index of a joint", i/4, joint)
				return nil, 0
			}
			own[i], needed = asset.Influence{Joint: uint16(joint), Weight: float32(weight)}, max(needed, int(joint)+1)
		}
	}
	return influences, needed
}

// bind gives a node its skin. It needs every node of the scene to be converted.
func (l *loader) bind(n *asset.Node, index int) (err error) {
	if n.Skin, err = share(&l.skins, "skins", l.doc.Skins, index, l.skin); err != nil {
		return err
	}
	for _, part := range n.Parts {
		if needed := l.geometry.jointsNeeded[part.Mesh]; needed > len(n.Skin.Joints) {
			return fmt.Errorf("its mesh follows joint %d, but skins[%d] has %d joints", needed-1, index, len(n.Skin.Joints))
		}
	}
	return nil
}

func (l *loader) skin(src *skin) (_ *asset.Skin, err error) {
	if len(src.Joints) == 0 {
		return nil, errors.New("it has no joints")
	}
	var matrices []mgl32.Mat4
	if index := src.InverseBindMatrices; index != nil {
		if matrices, err = sharedVectors(l, &l.matrices, *index, refuseNonFinite); err == nil && len(matrices) < len(src.Joints) {
			err = fmt.Errorf("accessors[%d] has %d elements for %d joints", *index, len(matrices), len(src.Joints))
		}
		if err != nil {
			return nil, fmt.Errorf("inverseBindMatrices: %w", err)
		}
	}
	if err := l.reserve(len(src.Joints), int(unsafe.Sizeof(asset.Joint{}))); err != nil {
		return nil, err
	}
	joints := make([]asset.Joint, len(src.Joints))
	for i, index := range src.Joints {
		node, err := l.modelNode(index)
		if err == nil && node == notShown {
			err = fmt.Errorf("nodes[%d] is not in the scene", index)
		}
		if err != nil {
			return nil, fmt.Errorf("joints[%d]: %w", i, err)
		}
		joints[i] = asset.Joint{Node: node, JointFromMesh: mgl32.Ident4()}
		if matrices != nil {
			joints[i].JointFromMesh = matrices[i]
		}
	}
	return &asset.Skin{Joints: joints}, nil
}

// reserveShapes charges for what a node's deformed meshes take, which no other node shares: vertices
// and indices on the GPU, and a step of work for each joint and morph offset.
func (l *loader) reserveShapes(n *asset.Node) error {
	const vertexBytes, indexBytes = 48, 4
	for _, part := range n.Parts {
		mesh := part.Mesh
		if !n.Skins(mesh) && !n.Morphs(mesh) {
			continue
		}
		cost := vertexBytes*len(mesh.Positions) + indexBytes*len(mesh.Indices) + len(mesh.Influences) + l.geometry.jointsNeeded[mesh]
		for _, morph := range mesh.Morphs {
			cost += 1 + len(morph.Positions) + len(morph.Normals) + len(morph.Tangents)
		}
		if err := l.reserve(cost, 1); err != nil {
			return fmt.Errorf("with its own copy of a mesh that deforms %w", err)
		}
	}
	return nil
}
