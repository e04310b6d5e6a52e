// Reads a depth texture, whose sampler compares. See also gather.wgsl.
@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING) var shadowatlas_texture: texture_depth_2d_array;
@group(SHADOWATLAS_GROUP) @binding(SHADOWATLAS_BINDING + 1u) var shadowatlas_sampler: sampler_comparison;

fn shadowatlas_stored(texel: vec2u, layer: u32) -> f32 {
    return textureLoad(shadowatlas_texture, texel, layer, 0);
}

// The share of the 2x2 texels around a place, in texels, that are no nearer the light than depth.
fn shadowatlas_compare(at: vec2f, layer: u32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadowatlas_texture, shadowatlas_sampler, at * (1.0 / vec2f(textureDimensions(shadowatlas_texture))), layer, depth);
}

// The same for 4x4 texels, given the second of them and the weights of their columns and rows. It takes four
// bilinear comparisons (Sigg and Hadwiger, "Fast Third-Order Texture Filtering", 2005).
fn shadowatlas_compare_block(second: vec2f, layer: u32, depth: f32, weights: mat4x2f) -> f32 {
    let later = weights[2] + weights[3];
    let low = second - 0.5 + weights[1] / (weights[0] + weights[1]);
    let high = second + 1.5 + weights[3] / later;
    let top = mix(shadowatlas_compare(low, layer, depth), shadowatlas_compare(vec2f(high.x, low.y), layer, depth), later.x);
    let bottom = mix(shadowatlas_compare(vec2f(low.x, high.y), layer, depth), shadowatlas_compare(high, layer, depth), later.x);
    return mix(top, bottom, later.y);
}
