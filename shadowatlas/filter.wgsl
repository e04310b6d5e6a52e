// A point is looked up this many texels along its normal. The casters' slope bias does most of the
// work; this covers rounding, and the facets of a smooth surface.
const SHADOWATLAS_LIFT = 0.75;

fn shadowatlas_size(word: u32) -> f32 {
    return f32(1u << ((word >> 16u) & 15u));
}

fn shadowatlas_fade(word: u32, lit: f32) -> f32 {
    return mix(1.0, lit, f32(word >> 27u) / SHADOWATLAS_STRENGTHS);
}

fn shadowatlas_layer(word: u32) -> u32 {
    return (word >> 20u) & 1u;
}

// A face's first texel.
fn shadowatlas_corner(word: u32, face: vec2f, face_size: vec2f) -> vec2f {
    return vec2f(vec2u(word, word >> 8u) & vec2u(255u)) * SHADOWATLAS_CELL + face * face_size;
}

// How far from there a place from -1 to 1 is.
fn shadowatlas_texels(face_size: vec2f, place: vec2f) -> vec2f {
    let half = face_size * 0.5;
    return half + clamp(place, vec2f(-1.0), vec2f(1.0)) * vec2f(1.0, -1.0) * (half - SHADOWATLAS_BORDER);
}

// The share of a face's texels that are no nearer the light than depth, around a place from -1 to 1.
// It is a cubic B-spline over 4x4 texels, and never leaves the face.
fn shadowatlas_filter(word: u32, face: vec2f, face_size: vec2f, place: vec2f, depth: f32) -> f32 {
    let at = shadowatlas_texels(face_size, place) - 0.5;
    let t = fract(at);
    let s = 1.0 - t;
    let first = s * s * s / 6.0;
    let second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    let fourth = t * t * t / 6.0;
    let weights = mat4x2f(first, second, 1.0 - first - second - fourth, fourth);
    return shadowatlas_compare_block(shadowatlas_corner(word, face, face_size) + floor(at), shadowatlas_layer(word), depth, weights);
}

// An atlas that has only the dynamic half has one layer. Sampling clamps to it, and loading need not.
fn shadowatlas_load(texel: vec2u, layer: u32) -> f32 {
    return shadowatlas_stored(texel, min(layer, textureNumLayers(shadowatlas_texture) - 1u));
}

fn shadowatlas_peek(uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(shadowatlas_texture));
    let depth = shadowatlas_load(vec2u(min(vec2f(uv.x, fract(uv.y * 2.0)) * size, size - 1.0)), u32(uv.y >= 0.5));
    return select(0.0, depth, uv.y >= 0.5 || textureNumLayers(shadowatlas_texture) > 1u);
}
