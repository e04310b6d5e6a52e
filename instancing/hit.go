package instancing

import "github.com/sconce3d/sconce/gpu/wgsl"

// HitBindings is the number of bindings that [HitShader] takes, both textures.
const HitBindings = 2

// HitTile is the size in pixels of the square tiles for which [HitShader] lists the visible runs, so that shading can
// skip whole tiles.
const HitTile = 16

// MaxHitRuns is the most runs that a compute rasteriser can tell apart: they share a word with the slot.
const MaxHitRuns = 1 << (32 - hitRunShift)

const hitRunShift = 23

var _ [1<<hitRunShift - 1 - MaxInstances]struct{} // does not compile if slots outgrow their bits

// HitShader returns the WGSL that reads the compute rasteriser's visibility buffer, with its bindings at slot:
//
//	const INSTANCING_HIT_TILE // HitTile
//	struct InstancingHit { slot: u32, vertices: vec3u }
//	struct InstancingWeights { here: vec3f, dx: vec3f, dy: vec3f, counter_clockwise: bool }
//	fn instancing_hit(pixel: vec2u, run: u32) -> InstancingHit
//	fn instancing_hit_tile(tile: vec2u, run: u32) -> bool // false if none of its pixels shows the run
//	fn instancing_hit_runs(tile: vec2u) -> vec4u // a bit for each run that it may show, modulo 128
//	fn instancing_hit_run(pixel: vec2u) -> u32 // 0 if it shows nothing
//	fn instancing_weights(corners: mat3x4f, pixel: vec2u, size: vec2f) -> InstancingWeights
//
// run is an index into the runs that were drawn. A hit's slot is 0 if the pixel does not show that run. The weights are
// barycentric coordinates, for corners given in clip space; dx and dy are their derivatives per pixel.
//
// Its other names and members are private.
func HitShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(
		slot.Consts("INSTANCING_HIT"),
		wgsl.Const("INSTANCING_HIT_TILE", uint32(HitTile)),
		wgsl.Const("INSTANCING_HIT_RUN_SHIFT", uint32(hitRunShift)),
		wgsl.Embedded(shaders, "hit.wgsl"),
	)
}
