struct Mapping {
    u: vec4f,
    v: vec4f,
    offset: vec2f,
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
    has_coverage: u32, // in the smaller levels of its mask
    isotropic: u32, // its maps have no anisotropic filter
    maps: array<Mapping, 19>,
    listeners: array<vec4u, 4>,
}

// Each map follows, as NAME_map and NAME_sampler.
@group(MATERIAL_GROUP) @binding(0) var<uniform> material: Material;

// A pass may set this, to sharpen textures.
var<private> material_mip_bias: f32;

// What materials with the same maps mostly differ in.
struct Factors {
    base_color: vec4f,
    emissive: vec3f,
    metallic: f32,
    reflectance: vec3f,
    roughness: f32,
}

// A pass that draws several such materials at once sets these.
var<private> material_has_other_factors: bool;
var<private> material_other_factors: Factors;

fn material_factors() -> Factors {
    if material_has_other_factors {
        return material_other_factors;
    }
    return Factors(material.base_color, material.emissive, material.metallic, material.reflectance, material.roughness);
}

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

// An isotropic filter blurs a slanted surface both ways, by its longer step. Where a pixel has many samples, which the mip
// bias tells, those can cover some of that step instead. `steps` are the coordinates' to the right and down.
fn map_bias(image: texture_2d<f32>, steps: mat2x2f) -> f32 {
    const LEAST = -1.5;
    if (material.isotropic == 0u) | (material_mip_bias == 0.0) {
        return material_mip_bias;
    }
    let size = vec2f(textureDimensions(image));
    let texels = mat2x2f(steps[0] * size, steps[1] * size);
    let slant = (max(dot(texels[0], texels[0]), dot(texels[1], texels[1])) + 1e-30) / (abs(determinant(texels)) + 1e-30);
    return min(material_mip_bias, max(material_mip_bias - log2(slant), LEAST));
}

fn map_uv(map: u32, uvs: vec4f) -> vec2f {
    return vec2f(dot(material.maps[map].u, uvs), dot(material.maps[map].v, uvs)) + material.maps[map].offset;
}
