package gather

import (
	"embed"

	"github.com/oliverbestmann/webgpu/wgpu"

	"github.com/sconce3d/sconce/gpu"
	"github.com/sconce3d/sconce/gpu/wgsl"
)

//go:embed *.wgsl
var shaders embed.FS

// Shader returns the WGSL that reads a view's light, in any stage. It takes four bindings from slot on.
//
//	struct GatherLight { diffuse: vec3f, specular: vec3f }
//	fn gather_light(pixel: vec2u, depth: f32, normal: vec3f, lobe: vec3f) -> GatherLight
//	fn gather_reflection(pixel: vec2u) -> vec4f // the specular light alone, and how far away it is: 0 if none was traced
//
// Both results are the mean incoming radiance over a BRDF lobe, excluding direct light from lamps and suns. Multiply
// each by that lobe's albedo. The argument lobe is the specular lobe's central direction, used for pixels that have no
// traced reflection. Its other names are private.
func Shader(slot wgsl.Slot) wgsl.Source {
	return wgsl.Join(slot.Consts("GATHER"), wgsl.Embedded(shaders, "common.wgsl", "read.wgsl"))
}

// Part returns [Shader] and its bindings, for [gpu.Scope.Compose]. Bind it with [View.Entries] or [View.LayerEntries].
func Part(stages wgpu.ShaderStage) gpu.Part {
	return gpu.Part{Shader: Shader, Layout: gpu.LayoutEntries(0, stages, gpu.Uniform(), packed, packed, packed)}
}

var packed = gpu.Texture(wgpu.TextureSampleTypeUint, wgpu.TextureViewDimension2D)
