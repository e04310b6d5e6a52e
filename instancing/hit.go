package instancing

import "github.com/sconce3d/sconce/gpu/wgsl"

// HitBindings is the number of bindings that [HitShader] takes, both textures.
const HitBindings = 2

// HitTile is the side of the squares of pixels in which [HitShader] skips a run at once.
const HitTile = 16

// MaxHitRuns is the most runs that a compute rasteriser can tell apart: they share a word with the slot.
const MaxHitRuns = 1 << (32 - hitRunShift)

const hitRunShift = 23

var _ [1<<hitRunShift - 1 - MaxInstances]struct{} // does not compile if slots outgrow their bits

// HitShader returns the WGSL that reads what the compute rasteriser drew, with its bindings at slot:
//
//	instancing_hit(pixel, run) -> InstancingHit                     with .slot and .vertices
//	instancing_weights(corners, pixel, size) -> InstancingWeights   with .here, .dx, .dy and .counter_clockwise
func HitShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(
		slot.Consts("INSTANCING_HIT"),
		wgsl.Const("INSTANCING_HIT_TILE", uint32(HitTile)),
		wgsl.Const("INSTANCING_HIT_RUN_SHIFT", uint32(hitRunShift)),
		wgsl.Embedded(shaders, "hit.wgsl"),
	)
}
