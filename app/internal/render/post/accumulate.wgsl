struct Sample {
    unused: u32,
    weight: f32,
}

@group(0) @binding(0) var latest: texture_2d<f32>;
@group(0) @binding(1) var older: texture_2d<f32>;
@group(0) @binding(2) var newer: texture_storage_2d<rgba32float, write>;
@group(0) @binding(3) var<uniform> sample: Sample;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(newer)) {
        return;
    }
    // Negative values are kept, for debug views.
    let texel = textureLoad(latest, id.xy, 0);
    let is_nan = (bitcast<vec4u>(texel) & vec4u(0x7fffffffu)) > vec4u(INFINITY_BITS);
    let value = select(clamp(texel, vec4f(-HALF_MAX), vec4f(HALF_MAX)), vec4f(0.0), is_nan);
    add(id.xy, value);
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn accumulate_picture(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(newer)) {
        add(id.xy, vec4f(linear_from_srgb(textureLoad(latest, id.xy, 0).rgb), 1.0));
    }
}

fn add(pixel: vec2u, value: vec4f) {
    let mean = select(textureLoad(older, pixel, 0), value, sample.weight == 1.0);
    textureStore(newer, pixel, mean + sample.weight * (value - mean));
}
