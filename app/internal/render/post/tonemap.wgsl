// From pre-exposed radiance to 8-bit sRGB in one pass: exposure, bloom, tone mapping and dithering.

@group(0) @binding(0) var hdr: texture_2d<f32>;
@group(0) @binding(1) var glow: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var picture: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<uniform> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Arguments;

// The share of each pixel's light that bloom takes from it and spreads.
const BLOOM_SHARE = 0.03;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn tonemap(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture)) {
        store(id.xy, pbr_neutral(exposed(id.xy)));
    }
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn tonemap_bloom(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture)) {
        let color = exposed(id.xy);
        let uv = (vec2f(id.xy) + 0.5) / (f32(BLOOM_CELL) * vec2f(textureDimensions(glow)));
        let gathered = textureSampleLevel(glow, bilinear, uv, 0.0).rgb;
        store(id.xy, pbr_neutral(color + BLOOM_SHARE * (gathered - bloom_source(color))));
    }
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn encode(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture)) {
        store(id.xy, sanitize(textureLoad(hdr, id.xy, 0).rgb));
    }
}

fn exposed(pixel: vec2u) -> vec3f {
    return display_gain(frame, metered, call) * sanitize(textureLoad(hdr, pixel, 0).rgb);
}

// The Khronos PBR Neutral tone mapper, in the terms of its specification.
fn pbr_neutral(color: vec3f) -> vec3f {
    const F90 = 0.04;
    const KS = 0.8 - F90; // where compression starts
    const KD = 0.15; // how fast highlights lose their colour
    let x = min(min(color.r, min(color.g, color.b)), 2.0 * F90);
    let offset = color - (x - x * x / (4.0 * F90));
    let p = max(peak_of(offset), KS); // at KS the rest changes nothing
    let pn = 1.0 - (1.0 - KS) * (1.0 - KS) / (p + 1.0 - 2.0 * KS);
    let g = 1.0 / (KD * (p - pn) + 1.0);
    return mix(vec3f(pn), offset * (pn / p), g);
}

// Dithering rounds up at a threshold that is spread evenly between 0 and 1. That has no bias, and it
// leaves alone a value that needs no rounding, such as black.
fn store(pixel: vec2u, color: vec3f) {
    let noise = (f32((pixel.x * R2_STEPS.x + pixel.y * R2_STEPS.y) >> 24u) + 0.5) / 256.0;
    let code = floor(255.0 * srgb_from_linear(saturate(color)) + select(0.5, noise, call.dither != 0u));
    textureStore(picture, pixel, vec4f(code / 255.0, 1.0));
}
