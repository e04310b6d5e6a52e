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
    absorption: vec3f,
    transmission: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    translucency_color: vec3f,
    translucency: f32,
    thickness: f32,
    ior: f32,
    dispersion: f32,
    present: u32,
    film: f32,
    film_ior: f32,
    film_thinnest: f32,
    film_thickest: f32,
    coat: f32,
    coat_roughness: f32,
    coat_normal_scale: f32,
    anisotropy: f32,
    anisotropy_turn: vec2f,
    maps: array<Mapping, 19>,
    listeners: array<vec4u, 4>,
    mask: Mask,
}

// Each map follows, as NAME_map and NAME_sampler.
@group(MATERIAL_GROUP) @binding(0) var<uniform> material: Material;

// A pass may set this, to sharpen textures.
var<private> material_mip_bias: f32;

fn has_map(map: u32) -> bool {
    return (material.present & (1u << map)) != 0u;
}

// For the rarer maps, which have no variant of their own. One that is absent is white.
fn optional_sample(image: texture_2d<f32>, filtering: sampler, map: u32, uvs: vec4f) -> vec4f {
    if has_map(map) {
        return map_sample(image, filtering, map, uvs);
    }
    return vec4f(1.0);
}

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
