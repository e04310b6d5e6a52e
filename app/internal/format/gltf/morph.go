package gltf

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
)

const offsetBytes = int(unsafe.Sizeof(asset.Offset{}))

// morphs reads a primitive's targets. It leaves out the attributes that its mesh lacks.
func (v *vertices) morphs(targets []map[string]int, m *asset.Mesh) []asset.Morph {
	if len(targets) > limits.MorphTargets {
		v.err = cmp.Or(v.err, fmt.Errorf("it has %d targets, more than the limit of %d", len(targets), limits.MorphTargets))
	}
	if len(targets) == 0 || v.err != nil {
		return nil
	}
	newNumbers := v.loader.geometry.newNumbers
	for i, vertex := range v.used {
		newNumbers[vertex] = uint32(i + 1)
	}
	morphs := make([]asset.Morph, len(targets))
	for i, target := range targets {
		morphs[i].Positions = v.offsets(target, "POSITION", refuseNonFinite)
		if m.Normals != nil {
			morphs[i].Normals = v.offsets(target, "NORMAL", zeroNonFinite)
		}
		if m.Tangents != nil {
			morphs[i].Tangents = v.offsets(target, "TANGENT", zeroNonFinite)
		}
		if v.err != nil {
			v.err = fmt.Errorf("targets[%d]: %w", i, v.err)
			break
		}
	}
	for _, vertex := range v.used {
		newNumbers[vertex] = 0
	}
	return morphs
}

// offsetsKey is all that decides an accessor's offsets.
type offsetsKey struct {
	index  int
	policy nonFinite
}

// offsets returns one attribute of a target, for the used vertices.
func (v *vertices) offsets(target map[string]int, name string, policy nonFinite) []asset.Offset {
	index, present := target[name]
	if !present || v.err != nil {
		return nil
	}
	l := v.loader
	all, err := l.geometry.offsets.get(offsetsKey{index, policy}, func() ([]asset.Offset, error) {
		return follow("accessors", l.doc.Accessors, index, func(a *accessor) ([]asset.Offset, error) { return l.nonZero(a, index, policy) })
	})
	if err == nil {
		err = cmp.Or(v.checkCount(index), l.reserve(len(all), offsetBytes))
	}
	if err != nil {
		v.err = fmt.Errorf("%s: %w", name, err)
		return nil
	}
	if v.used == nil {
		return all
	}
	var kept []asset.Offset
	for _, offset := range all {
		if number := l.geometry.newNumbers[offset.Vertex]; number != 0 {
			kept = append(kept, asset.Offset{Vertex: number - 1, By: offset.By})
		}
	}
	return kept
}

// nonZero reads the elements of an accessor that are not zero. One that is only sparse is never
// unpacked, so hundreds of targets that each move a little of a large mesh take little room.
func (l *loader) nonZero(a *accessor, index int, policy nonFinite) (offsets []asset.Offset, err error) {
	stored, sparseOnly := *a, a.BufferView == nil && a.Sparse != nil
	if sparseOnly {
		stored.BufferView, stored.ByteOffset, stored.Count, stored.Sparse = &a.Sparse.Values.BufferView, a.Sparse.Values.ByteOffset, a.Sparse.Count, nil
	} else if a.BufferView == nil {
		stored.Count = 0
	}
	values, err := decodeVectors[mgl32.Vec3](l, &stored, index, policy)
	var targets elements
	if sparseOnly && err == nil {
		targets, _, err = l.sparseElements(a.Sparse, a.Count, 3*a.ComponentType.size())
	}
	if sparseOnly && err != nil {
		return nil, fmt.Errorf("sparse: %w", err)
	}
	for i, value := range values {
		vertex := uint32(i)
		if sparseOnly {
			if vertex, err = a.sparseTarget(targets, i); err != nil {
				return nil, err
			}
		}
		if value != (mgl32.Vec3{}) {
			offsets = append(offsets, asset.Offset{Vertex: vertex, By: value})
		}
	}
	return offsets, err
}

// weights returns a node's morph weights at rest: its own, else its mesh's, else zeros.
func (l *loader) weights(src *node, parts []asset.Part) ([]float32, error) {
	count := 0
	for _, part := range parts {
		if morphs := len(part.Mesh.Morphs); count == 0 {
			count = morphs
		} else if morphs != 0 && morphs != count {
			return nil, fmt.Errorf("meshes[%d]: one primitive has %d targets, and another %d", *src.Mesh, count, morphs)
		}
	}
	if count == 0 {
		return nil, nil
	}
	if err := l.reserve(count, 4); err != nil {
		return nil, err
	}
	weights := make([]float32, count)
	if len(src.Weights) > 0 {
		return weights, fill(weights, "weights", src.Weights)
	}
	if ofMesh := l.doc.Meshes[*src.Mesh].Weights; len(ofMesh) > 0 {
		return weights, fill(weights, fmt.Sprintf("meshes[%d]: weights", *src.Mesh), ofMesh)
	}
	return weights, nil
}
