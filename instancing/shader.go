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
//	const INSTANCING_NONE // the slot of an instance that is to be dropped; its transform is all zeros
//	const INSTANCING_SLOTS // every other slot is below it
//	struct InstancingInstance { layers: u32, data: vec2u }
//	fn instancing_slot(instance_index: u32) -> u32
//	fn instancing_get(slot: u32) -> InstancingInstance
//	fn instancing_values(slot: u32) -> mat3x4f // a column for each vector of Values
//	fn instancing_position(instance: InstancingInstance, position: vec3f, origin: vec3f) -> vec3f // in the world, less origin
//	fn instancing_normal(instance: InstancingInstance, normal: vec3f) -> vec3f
//	fn instancing_tangent(instance: InstancingInstance, tangent: vec4f) -> vec4f
//	fn instancing_axes(instance: InstancingInstance) -> mat3x3f // of the mesh, in the world
//	fn instancing_mirrored(instance: InstancingInstance) -> bool
//	fn instancing_unit(v: vec3f) -> vec3f // as normalize, but right for zero and at any scale
//
// Its other names and members are private.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(PartialShader(slot), wgsl.Embedded(shaders, "list.wgsl"))
}

// PartialShader is [Shader] for a stage that is short of storage buffers. It binds only the instances. You define these
// functions, which read the uint32s of the other two buffers:
//
//	fn instancing_member(index: u32) -> u32
//	fn instancing_list_word(index: u32) -> u32
func PartialShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(
		slot.Consts("INSTANCING"),
		wgsl.Const("INSTANCING_MIRRORED", mirroredBit),
		wgsl.Const("INSTANCING_LOD", lodBit),
		wgsl.Const("INSTANCING_LOD_BITS", uint32(lodBits)),
		wgsl.Const("INSTANCING_SLOTS", uint32(1<<levelShift)),
		wgsl.Embedded(shaders, "instance.wgsl", "bindings.wgsl"),
	)
}

// PreviousShader returns the WGSL that gives instances and vertices as they were in the previous frame,
// in any stage. Join it with [Shader]. It takes one binding, a read-only storage buffer, at slot.
// It offers instancing_previous, instancing_previous_values and instancing_previous_vertex; its other names are private.
func PreviousShader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("INSTANCING_PREVIOUS"), wgsl.Const("INSTANCING_PAGE", uint32(pageSize)), wgsl.Embedded(shaders, "previous.wgsl"))
}
