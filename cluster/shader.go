package cluster

import (
	_ "embed"

	"github.com/sconce3d/sconce/cluster/internal/grid"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Bindings is how many bindings [Shader] takes: a uniform buffer, then a storage buffer.
const Bindings = 2

//go:embed cluster.wgsl
var lookup string

// Shader returns the WGSL with which a compute or fragment shader finds its elements:
//
//	let cell = cluster_cell(pixel, view_distance);
//	var it = cluster_begin(cell, CLUSTER_POINT_LIGHT); // or cluster_begin_lights(cell)
//	while cluster_next(&it) {
//		colour += shade(lights[it.index]);
//	}
//
// Indices always ascend. A cell may hold elements that do not reach the pixel. The README lists
// every name that a host may use.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("CLUSTER"), grid.Layout(), wgsl.File("cluster.wgsl", lookup))
}
