// A caster's clip position is clip_from_relative * vec4f(position - origin, 1.0).
struct ShadowatlasDraw {
    unused: vec4u,
    clip_from_relative: mat4x4f,
    origin: vec3f,
}

@group(SHADOWATLAS_DRAW_GROUP) @binding(0) var<uniform> shadowatlas_draw: ShadowatlasDraw;
