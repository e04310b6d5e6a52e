package gltf

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sconce3d/sconce/app/asset"
)

// withoutLevels checks the ids of MSFT_lod. It takes the nodes that they name, and all below those,
// out of a list that has parents first.
func (d *document) withoutLevels(order, parents []int) ([]int, error) {
	if !slices.ContainsFunc(d.Nodes, func(n node) bool { return len(n.Extensions.LOD.IDs) > 0 }) {
		return order, nil
	}
	coarse := make([]bool, len(d.Nodes))
	for i := range d.Nodes {
		for _, id := range d.Nodes[i].Extensions.LOD.IDs {
			if id < 0 || id >= len(d.Nodes) {
				return nil, fmt.Errorf("nodes[%d]: MSFT_lod: ids: %w", i, missing("nodes", id, len(d.Nodes)))
			}
			coarse[id] = true
		}
	}
	if i, found := d.levelCycle(); found {
		return nil, fmt.Errorf("nodes[%d]: MSFT_lod: its ids lead back to itself, so the levels have a cycle", i)
	}
	for _, i := range order {
		coarse[i] = coarse[i] || parents[i] != asset.NoParent && coarse[parents[i]]
	}
	return slices.DeleteFunc(order, func(i int) bool { return coarse[i] }), nil
}

// levelCycle finds a node whose ids are part of a cycle of ids and children. Children alone have none.
func (d *document) levelCycle() (index int, found bool) {
	const open, closed = 1, 2
	type visit struct{ node, next int }
	state := make([]uint8, len(d.Nodes))
	for start := range d.Nodes {
		if state[start] == closed {
			continue
		}
		state[start] = open
		for path := []visit{{node: start}}; len(path) > 0; {
			top := &path[len(path)-1]
			links, at := d.Nodes[top.node].Children, top.next
			if at >= len(links) {
				links, at = d.Nodes[top.node].Extensions.LOD.IDs, at-len(links)
			}
			if top.next++; at >= len(links) {
				state[top.node], path = closed, path[:len(path)-1]
			} else if next := links[at]; state[next] == open {
				for _, v := range slices.Backward(path) {
					if v.next > len(d.Nodes[v.node].Children) {
						return v.node, true
					}
				}
			} else if state[next] != closed {
				state[next], path = open, append(path, visit{node: next})
			}
		}
	}
	return 0, false
}

// coverage returns the size below which each of a node's ids takes over, and then perhaps that below which nothing does.
func (n *node) coverage() ([]float32, error) {
	ids := len(n.Extensions.LOD.IDs)
	if ids > asset.MaxLevels {
		return nil, fmt.Errorf("it has %d ids, and the limit is %d", ids, asset.MaxLevels)
	}
	var extras struct {
		Coverage json.RawMessage `json:"MSFT_screencoverage"`
	}
	_ = json.Unmarshal(n.Extras, &extras) // extras that are no object say nothing
	var sizes []float32
	if extras.Coverage == nil {
		for i := range ids {
			sizes = append(sizes, float32(math.Ldexp(0.25, -i)))
		}
		return sizes, nil
	}
	if json.Unmarshal(extras.Coverage, &sizes) != nil {
		return nil, errors.New("extras.MSFT_screencoverage is not a list of numbers")
	}
	if len(sizes) != ids && len(sizes) != ids+1 {
		return nil, fmt.Errorf("extras.MSFT_screencoverage has %d numbers for %d levels", len(sizes), ids+1)
	}
	for i, size := range sizes {
		if size < 0 || i > 0 && size > sizes[i-1] {
			return nil, fmt.Errorf("extras.MSFT_screencoverage[%d] is %v, but the numbers must fall towards 0", i, size)
		}
	}
	if sizes[len(sizes)-1] == 0 || len(sizes) > asset.MaxLevels {
		sizes = sizes[:ids]
	}
	return sizes, nil
}
