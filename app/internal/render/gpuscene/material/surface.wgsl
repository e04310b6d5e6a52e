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
