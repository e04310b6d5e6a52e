struct Mapping {
    u: vec4f,
    v: vec4f,
    offset: vec2f,
}

struct Mask {
    has_coverage: u32,
    nearest: u32,
    wrap: vec2u,
}

struct Material {
    unused: vec4u,
    base_color: vec4f,
    emissive: vec3f,
    metallic: f32,
    reflectance: vec3f,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    specular: f32,
    alpha_cutoff: f32,
    maps: array<Mapping, 7>,
    listeners: array<vec4u, 4>,
    mask: Mask,
}

@group(MATERIAL_GROUP) @binding(0) var<uniform> material: Material;
@group(MATERIAL_GROUP) @binding(1) var base_color_map: texture_2d<f32>;
@group(MATERIAL_GROUP) @binding(2) var base_color_sampler: sampler;
@group(MATERIAL_GROUP) @binding(3) var metallic_roughness_map: texture_2d<f32>;
@group(MATERIAL_GROUP) @binding(4) var metallic_roughness_sampler: sampler;
@group(MATERIAL_GROUP) @binding(5) var normal_map: texture_2d<f32>;
@group(MATERIAL_GROUP) @binding(6) var normal_sampler: sampler;
@group(MATERIAL_GROUP) @binding(7) var occlusion_map: texture_2d<f32>;
@group(MATERIAL_GROUP) @binding(8) var occlusion_sampler: sampler;
@group(MATERIAL_GROUP) @binding(9) var emissive_map: texture_2d<f32>;
@group(MATERIAL_GROUP) @binding(10) var emissive_sampler: sampler;
@group(MATERIAL_GROUP) @binding(11) var specular_map: texture_2d<f32>;
@group(MATERIAL_GROUP) @binding(12) var specular_sampler: sampler;
@group(MATERIAL_GROUP) @binding(13) var specular_color_map: texture_2d<f32>;
@group(MATERIAL_GROUP) @binding(14) var specular_color_sampler: sampler;

// A pass may set this, to sharpen textures.
var<private> material_mip_bias: f32;

fn map_uv(map: u32, uvs: vec4f) -> vec2f {
    return vec2f(dot(material.maps[map].u, uvs), dot(material.maps[map].v, uvs)) + material.maps[map].offset;
}

// What to scale a map's coordinates by, given their change to the next pixels. A pixel that spans more
// repeats than this reads the last level, which is one texel, wherever it looks. Lavapipe's anisotropic
// filter would visit each repeat, and take minutes at a horizon.
fn map_shrink(dx: vec2f, dy: vec2f) -> f32 {
    const MOST_REPEATS = 8.0;
    let span = max(abs(dx), abs(dy));
    let repeats = max(span.x, span.y);
    return select(1.0, MOST_REPEATS / repeats, repeats > MOST_REPEATS);
}
