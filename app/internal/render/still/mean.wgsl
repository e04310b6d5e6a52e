struct Sample {
    unused: u32,
    weight: f32,
}

// The running mean of a picture's samples. Light is kept without its pre-exposure, which may change on the way.
@group(1) @binding(0) var latest: texture_2d<f32>;
@group(1) @binding(1) var older: texture_2d<f32>;
@group(1) @binding(2) var newer: texture_storage_2d<rgba32float, write>;
@group(1) @binding(3) var<uniform> sample: Sample;

@group(2) @binding(0) var light: texture_storage_2d<rgba16float, write>;
@group(2) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn add_light(@builtin(global_invocation_id) id: vec3u) {
    add_scaled(id.xy, view.pre_exposure);
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn add_unlit(@builtin(global_invocation_id) id: vec3u) {
    add_scaled(id.xy, 1.0);
}

fn add_scaled(id: vec2u, factor: f32) {
    if all(id < textureDimensions(newer)) {
        // Negative values are kept, for debug views.
        let texel = textureLoad(latest, id, 0);
        let is_nan = (bitcast<vec4u>(texel) & vec4u(0x7fffffffu)) > vec4u(INFINITY_BITS);
        let value = select(clamp(texel, vec4f(-HALF_MAX), vec4f(HALF_MAX)), vec4f(0.0), is_nan);
        let scale = vec4f(vec3f(factor), 1.0);
        textureStore(light, id, min(add(id, value / scale) * scale, vec4f(HALF_MAX)));
    }
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn add_picture(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(newer)) {
        let mean = add(id.xy, vec4f(linear_from_srgb(textureLoad(latest, id.xy, 0).rgb), 1.0));
        textureStore(picture, id.xy, vec4f(srgb_from_linear(mean.rgb), 1.0));
    }
}

fn add(pixel: vec2u, value: vec4f) -> vec4f {
    let before = select(textureLoad(older, pixel, 0), value, sample.weight == 1.0);
    let mean = before + sample.weight * (value - before);
    textureStore(newer, pixel, mean);
    return mean;
}
