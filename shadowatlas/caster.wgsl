// A caster's clip position is clip_from_relative * vec4f(position - origin, 1.0).
struct ShadowatlasDraw {
    unused: vec4u,
    clip_from_relative: mat4x4f,
    origin: vec3f,
    // On a canvas: where the face's first texel would be, and the length of a row.
    first: u32,
    pitch: u32,
}

@group(SHADOWATLAS_DRAW_GROUP) @binding(0) var<uniform> shadowatlas_draw: ShadowatlasDraw;
