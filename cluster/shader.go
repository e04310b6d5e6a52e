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
// Indices always ascend. A cell may hold elements that do not reach the pixel. A host may use:
//
//	const CLUSTER_POINT_LIGHT, CLUSTER_SPOT_LIGHT, CLUSTER_REFLECTION_PROBE, CLUSTER_PROBE_GRID
//	struct ClusterCell { tile: vec2u, slice: u32 }
//	struct ClusterIterator { index: u32 }
//	fn cluster_cell(pixel: vec2f, view_distance: f32) -> ClusterCell
//	fn cluster_begin(cell: ClusterCell, kind: u32) -> ClusterIterator
//	fn cluster_begin_lights(cell: ClusterCell) -> ClusterIterator // points and spots together
//	fn cluster_thin(it: ptr<function, ClusterIterator>, parts: u32, part: u32) // keeps one of 1, 2, 4, 8 or 16
//	fn cluster_next(it: ptr<function, ClusterIterator>) -> bool
//	fn cluster_next_page(it: ptr<function, ClusterIterator>) -> bool // for an outer loop,
//	fn cluster_next_in_page(it: ptr<function, ClusterIterator>) -> bool // and an inner one
//	fn cluster_count(cell: ClusterCell, kind: u32) -> u32
//	fn cluster_slice_start(slice: f32) -> f32 // metres along the view's axis
//
// Its other names and members are private.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("CLUSTER"), grid.Layout(), wgsl.File("cluster.wgsl", lookup))
}
