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
func (d *document) sceneNodes() (order, parents []int, err error) {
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
		return descendants(s.Nodes, order, parents)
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
		// Some exporters list children among the roots too, which is harmless if the parent is shown.
		if parent := parents[i]; parent != asset.NoParent {
			if marked[i] && !marked[parent] {
				return nil, fmt.Errorf("nodes[%d] is listed as a root, but its parent is nodes[%d]", i, parent)
			}
			marked[i] = marked[parent]
		}
	}
	return marked, nil
}
