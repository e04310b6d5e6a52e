package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/base/limits"
	"github.com/sconce3d/sconce/gpu/printable"
)

// scene converts the default scene's nodes.
func (l *loader) scene() ([]asset.Node, error) {
	order, parents, err := l.sceneNodes()
	if err != nil {
		return nil, err
	}
	nodes := make([]asset.Node, 0, len(order))
	l.modelNodes = slices.Repeat([]int{notShown}, len(parents))
	for _, i := range order {
		src := &l.doc.Nodes[i]
		n := asset.Node{Name: printable.Name(src.Name), Parent: asset.NoParent, Hidden: src.invisible()}
		if parents[i] != asset.NoParent {
			n.Parent = l.modelNodes[parents[i]]
		}
		var outer *asset.Transform
		if outer, n.Transform, err = src.transforms(); err == nil {
			err = l.attach(&n, src)
		}
		if err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", i, err)
		}
		if outer != nil {
			nodes = append(nodes, asset.Node{Parent: n.Parent, Transform: *outer})
			n.Parent = len(nodes) - 1
		}
		l.modelNodes[i] = len(nodes)
		nodes = append(nodes, n)
	}
	for _, i := range order {
		n, skin := &nodes[l.modelNodes[i]], l.doc.Nodes[i].Skin
		if skin != nil && len(n.Parts) > 0 {
			err = l.bind(n, *skin)
		}
		if err = cmp.Or(err, l.reserveShapes(n)); err != nil {
			return nil, fmt.Errorf("nodes[%d]: %w", i, err)
		}
	}
	return nodes, nil
}

func (n *node) invisible() bool { return !or(n.Extensions.Visibility.Visible, true) }

// notShown stands for a node that is not in the scene.
const notShown = -1

// modelNode returns the index in the model of a node of the file.
func (l *loader) modelNode(index int) (int, error) {
	return follow("nodes", l.modelNodes, index, func(node *int) (int, error) { return *node, nil })
}

// attach gives a node its camera, light and mesh.
func (l *loader) attach(n *asset.Node, src *node) (err error) {
	if src.Camera != nil {
		if n.Camera, err = follow("cameras", l.doc.Cameras, *src.Camera, convertCamera); err != nil {
			return err
		}
		n.Camera.Name = cmp.Or(n.Camera.Name, n.Name)
	}
	if index := src.Extensions.Punctual.Light; index != nil {
		if n.Light, err = l.light(*index); err != nil {
			return err
		}
	}
	if src.Mesh == nil {
		return nil
	}
	if n.Parts, err = l.parts(*src.Mesh); err != nil {
		return err
	}
	if n.Weights, err = l.weights(src, n.Parts); err != nil {
		return err
	}
	if n.Copies, err = l.instancing(src.Extensions.Instancing.Attributes); err != nil {
		return fmt.Errorf("EXT_mesh_gpu_instancing: %w", err)
	}
	return l.countInstances(len(n.Parts), max(len(n.Copies), 1))
}

func (l *loader) countInstances(parts, places int) error {
	if l.instances += int64(parts) * int64(places); l.instances > limits.ModelInstances {
		return fmt.Errorf("the model draws more than the limit of %d instances", limits.ModelInstances)
	}
	return nil
}

// copyAccessors is all that decides a node's copies.
type copyAccessors struct {
	translation, rotation, scale reference
}

// instancing converts the attributes of EXT_mesh_gpu_instancing. It returns nil if none places copies.
func (l *loader) instancing(attributes map[string]int) ([]asset.Transform, error) {
	key := copyAccessors{lookUp(attributes, "TRANSLATION"), lookUp(attributes, "ROTATION"), lookUp(attributes, "SCALE")}
	if key == (copyAccessors{}) {
		return nil, nil
	}
	return l.copies.get(key, func() (copies []asset.Transform, err error) {
		err = setCopies(l, &copies, "TRANSLATION", key.translation, func(t *asset.Transform, v mgl32.Vec3) { t.Position = v })
		if err == nil {
			err = setCopies(l, &copies, "ROTATION", key.rotation, func(t *asset.Transform, v mgl32.Vec4) { t.Rotation = rotation(v) })
		}
		if err == nil {
			err = setCopies(l, &copies, "SCALE", key.scale, func(t *asset.Transform, v mgl32.Vec3) { t.Scale = v })
		}
		return copies, err
	})
}

// setCopies sets one field of every copy. The first attribute decides how many there are.
func setCopies[V vector](l *loader, copies *[]asset.Transform, name string, accessor reference, set func(*asset.Transform, V)) error {
	if !accessor.present {
		return nil
	}
	values, err := vectors[V](l, accessor.index, refuseNonFinite)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if *copies == nil {
		const transformBytes = 4 * (3 + 4 + 3)
		if err := l.reserve(len(values), transformBytes); err != nil {
			return err
		}
		*copies = make([]asset.Transform, len(values))
		for i := range *copies {
			(*copies)[i] = asset.At(0, 0, 0)
		}
	}
	if len(values) != len(*copies) {
		return fmt.Errorf("%s: accessors[%d] has %d elements, but the attribute before it has %d", name, accessor.index, len(values), len(*copies))
	}
	for i, value := range values {
		set(&(*copies)[i], value)
	}
	return nil
}
