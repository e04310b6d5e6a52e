// A pyramid of blurs, in the picture's units. Every filter's weights add up to 1, and every source
// texel hands on the same total, so light is spread but neither made nor lost.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var coarser: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var result: texture_storage_2d<rgba16float, write>;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<uniform> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Call;

// The share of a level's glow that comes from the coarser ones.
const SPREAD = 0.75;

// A tent two cells wide, so that a glow glides with its source. Pixels are loaded one by one, because
// a filtered tap would mix a NaN or a glint into its neighbours before it could be limited.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn first(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(result)) {
        return;
    }
    let gain = display_gain(frame, metered, call);
    let corner = vec2i(id.xy) * BLOOM_CELL - BLOOM_CELL / 2;
    var sum = vec3f(0.0);
    for (var row = 0; row < 2 * BLOOM_CELL; row++) {
        let start = corner + vec2i(0, row);
        sum += tent(row) * (four_pixels(start, 0, gain) + four_pixels(start, 4, gain));
    }
    textureStore(result, id.xy, vec4f(sum, 1.0));
}

// Written out, so that a GPU waits for a row's loads together.
fn four_pixels(start: vec2i, column: i32, gain: f32) -> vec3f {
    const_assert BLOOM_CELL == 4;
    return weighed(start, column, gain) + weighed(start, column + 1, gain) + weighed(start, column + 2, gain) + weighed(start, column + 3, gain);
}

fn weighed(start: vec2i, column: i32, gain: f32) -> vec3f {
    let pixel = clamp(start + vec2i(column, 0), vec2i(0), vec2i(textureDimensions(source)) - 1);
    return tent(column) * bloom_source(gain * sanitize(textureLoad(source, pixel, 0).rgb));
}

fn tent(place: i32) -> f32 {
    const CELL = f32(BLOOM_CELL);
    return (CELL - abs(f32(place) + 0.5 - CELL)) / (CELL * CELL);
}

// Weights of 1 3 3 1 each way.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn down(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(result)) {
        textureStore(result, id.xy, four_taps(source, 2.0 * vec2f(id.xy) + 1.0, 0.75));
    }
}

// The level's own light is blurred once more, so that one bilinear tap can enlarge the result smoothly.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn up(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(result)) {
        let center = vec2f(id.xy) + 0.5;
        textureStore(result, id.xy, mix(four_taps(source, center, 0.5), four_taps(coarser, 0.5 * center, 0.5), SPREAD));
    }
}

// The mean of four bilinear taps at the corners of a square. Both arguments are in texels.
fn four_taps(level: texture_2d<f32>, center: vec2f, reach: f32) -> vec4f {
    let uv = vec4f(center - reach, center + reach) / vec2f(textureDimensions(level)).xyxy;
    return 0.25 * (textureSampleLevel(level, bilinear, uv.xy, 0.0) + textureSampleLevel(level, bilinear, uv.zy, 0.0)
        + textureSampleLevel(level, bilinear, uv.xw, 0.0) + textureSampleLevel(level, bilinear, uv.zw, 0.0));
}
