package gltf

import (
	"fmt"
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/sconce3d/sconce/app/asset"
)

// sceneNodes returns the nodes of the default scene, in the file's order except that a parent is
// moved before its children, and the parent of every node in the file. Without a default the first
// scene serves, and without scenes every node does.
func (l *loader) sceneNodes() (order, parents []int, err error) {
	d := l.doc
	if parents, err = d.parents(); err != nil {
		return nil, nil, err
	}
	if order, err = parentsFirst(parents); err != nil {
		return nil, nil, err
	}
	if d.Scene == nil && len(d.Scenes) == 0 {
		order, err = d.withoutLevels(order, parents)
		return order, parents, err
	}
	shown, err := follow("scenes", d.Scenes, or(d.Scene, 0), func(s *schema.Scene) ([]bool, error) {
		shown, err := descendants(s.Nodes, order, parents)
		if err == nil {
			l.placeChildRoots(s.Nodes, parents, shown)
		}
		return shown, err
	})
	if err != nil {
		return nil, nil, err
	}
	order, err = d.withoutLevels(slices.DeleteFunc(order, func(i int) bool { return !shown[i] }), parents)
	return order, parents, err
}

func (d *document) parents() ([]int, error) {
	parents := slices.Repeat([]int{asset.NoParent}, len(d.Nodes))
	for i := range d.Nodes {
		for _, child := range d.Nodes[i].Children {
			if child < 0 || child >= len(d.Nodes) {
				return nil, fmt.Errorf("nodes[%d]: children: %w", i, missing("nodes", child, len(d.Nodes)))
			}
			if other := parents[child]; other != asset.NoParent && other != i {
				return nil, fmt.Errorf("nodes[%d]: it has two parents, nodes[%d] and nodes[%d]", child, other, i)
			}
			parents[child] = i
		}
	}
	return parents, nil
}

// parentsFirst lists each node in turn, after those of its ancestors that are not listed yet.
func parentsFirst(parents []int) ([]int, error) {
	order := make([]int, 0, len(parents))
	reachedFrom := make([]int, len(parents)) // counted from 1
	for start := range parents {
		listed, i := len(order), start
		for ; i != asset.NoParent && reachedFrom[i] == 0; i = parents[i] {
			reachedFrom[i] = start + 1
			order = append(order, i)
		}
		if i != asset.NoParent && reachedFrom[i] == start+1 {
			return nil, fmt.Errorf("nodes[%d]: it is its own ancestor, so the hierarchy has a cycle", i)
		}
		slices.Reverse(order[listed:])
	}
	return order, nil
}

// descendants marks a scene's roots and all below them.
func descendants(roots, order, parents []int) ([]bool, error) {
	marked := make([]bool, len(parents))
	for _, root := range roots {
		if root < 0 || root >= len(parents) {
			return nil, missing("nodes", root, len(parents))
		}
		marked[root] = true
	}
	for _, i := range order {
		marked[i] = marked[i] || parents[i] != asset.NoParent && marked[parents[i]]
	}
	return marked, nil
}

// placeChildRoots deals with roots that have a parent, which glTF forbids and some exporters write. Their
// ancestors that are not in the scene join it as bare transforms, so that each root stays in its place.
func (l *loader) placeChildRoots(roots, parents []int, shown []bool) {
	warned := false
	for _, root := range roots {
		parent := parents[root]
		if parent != asset.NoParent && !warned {
			l.warnf("scenes[%d]: nodes[%d] is listed as a root, but its parent is nodes[%d]; such nodes are drawn once, under their parents",
				or(l.doc.Scene, 0), root, parent)
			warned = true
		}
		for ; parent != asset.NoParent && !shown[parent]; parent = parents[parent] {
			n := &l.doc.Nodes[parent]
			*n = node{Name: n.Name, Children: n.Children, Matrix: n.Matrix, Translation: n.Translation, Rotation: n.Rotation, Scale: n.Scale}
			shown[parent] = true
		}
	}
}
