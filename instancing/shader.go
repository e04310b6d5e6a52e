package instancing

import (
	"embed"

	"github.com/sconce3d/sconce/gpu/wgsl"
)

// Bindings is the number of bindings that [Shader] takes: read-only storage buffers for the
// instances, the members and one list.
const Bindings = 3

//go:embed *.wgsl
var shaders embed.FS

// Shader returns the WGSL for a host's vertex stage, with its bindings at slot:
//
//	instancing_slot(instance_index) -> u32       INSTANCING_NONE for one that is to be dropped
//	instancing_get(slot) -> InstancingInstance   with .layers and .data
//	instancing_position(instance, position, origin) -> vec3f
//	instancing_normal(instance, normal) -> vec3f
//	instancing_tangent(instance, tangent) -> vec4f
//	instancing_mirrored(instance) -> bool
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(
		slot.Consts("INSTANCING"),
		wgsl.Const("INSTANCING_MIRRORED", mirroredBit),
		wgsl.Const("INSTANCING_LOD", lodBit),
		wgsl.Const("INSTANCING_LOD_BITS", uint32(lodBits)),
		wgsl.Const("INSTANCING_SLOTS", uint32(1<<levelShift)),
		wgsl.Embedded(shaders, "instance.wgsl", "bindings.wgsl"),
	)
}
