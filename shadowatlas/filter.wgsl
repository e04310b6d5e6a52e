@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING) var shadowatlas_texture: texture_depth_2d_array;
@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING + 1u) var shadowatlas_sampler: sampler_comparison;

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
// It is a cubic B-spline over 4x4 texels, from four bilinear comparisons (Sigg and Hadwiger, "Fast
// Third-Order Texture Filtering", 2005), and never leaves the face.
fn shadowatlas_filter(word: u32, face: vec2f, face_size: vec2f, place: vec2f, depth: f32) -> f32 {
    let corner = shadowatlas_corner(word, face, face_size);
    let at = shadowatlas_texels(face_size, place) - 0.5;
    let t = fract(at);
    let s = 1.0 - t;
    let before = s * s * s / 6.0;
    let after = t * t * t / 6.0;
    let second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    let weight = 1.0 - before - second;
    let texel = 1.0 / vec2f(textureDimensions(shadowatlas_texture));
    let low = (corner + floor(at) - 0.5 + second / (before + second)) * texel;
    let high = (corner + floor(at) + 1.5 + after / weight) * texel;
    let layer = shadowatlas_layer(word);
    let top = mix(shadowatlas_compare(low, layer, depth), shadowatlas_compare(vec2f(high.x, low.y), layer, depth), weight.x);
    let bottom = mix(shadowatlas_compare(vec2f(low.x, high.y), layer, depth), shadowatlas_compare(high, layer, depth), weight.x);
    return mix(top, bottom, weight.y);
}

fn shadowatlas_compare(uv: vec2f, layer: u32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadowatlas_texture, shadowatlas_sampler, uv, layer, depth);
}

// The stored depth, for a debug view. The static half is the top of the square from 0 to 1.
fn shadowatlas_peek(uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(shadowatlas_texture));
    let place = vec2f(uv.x, fract(uv.y * 2.0));
    return textureLoad(shadowatlas_texture, vec2u(min(place * size, size - 1.0)), u32(uv.y >= 0.5), 0);
}
