// What a material is at one point: all that lighting needs to know.
struct Surface {
    base_color: vec3f,
    alpha: f32,
    normal: vec3f,
    metallic: f32,
    emissive: vec3f,
    roughness: f32,     // perceptual
    reflectance: vec3f, // of the non-metal, head on, before `specular` weighs it
    specular: f32,
    occlusion: f32,
    unlit: bool, // it is black, and `emissive` is its colour
}

// Of an index of refraction of 1.5.
const DEFAULT_REFLECTANCE = 0.04;

// What lies over a surface, or lets light through it. The zero value is nothing.
struct Layering {
    coat_normal: vec3f,
    coat: f32,
    coat_roughness: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    tangent: vec3f,
    anisotropy: f32,
    translucency_color: vec3f,
    translucency: f32,
}

// GGX's alpha along the tangent, and across it.
fn layering_alphas(l: Layering, roughness: f32) -> vec2f {
    let alpha = roughness * roughness;
    return vec2f(mix(alpha, 1.0, l.anisotropy * l.anisotropy), alpha);
}

struct Glass {
    absorption: vec3f, // per metre
    transmission: f32,
    thickness: f32, // 0 for a thin sheet
    ior: f32,
    dispersion: f32,
}
