// A pyramid of blurs, in the picture's units. Every filter's weights add up to 1, and every source
// texel hands on the same total, so light is spread but neither made nor lost.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var coarser: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var result: texture_storage_2d<rgba16float, write>;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<uniform> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Arguments;

// The share of a level's glow that comes from the coarser ones.
const SPREAD = 0.75;
// How far apart four_taps are. Going down, that gives weights of 1 3 3 1 each way.
const DOWN_REACH = 0.75;
const UP_REACH = 0.5;

// What each lane's pixels give to a texel on its left or above it.
var<workgroup> given: array<vec3f, TILE_WIDTH * TILE_HEIGHT>;

// A shuffle through workgroup memory: each lane writes its value, and reads that of the lane `further` on.
fn exchange(share: vec3f, lane: u32, further: u32) -> vec3f {
    given[lane] = share;
    workgroupBarrier();
    let taken = given[(lane + further) % (TILE_WIDTH * TILE_HEIGHT)];
    workgroupBarrier();
    return taken;
}

// A tent two cells wide, so that a glow glides with its source. Pixels are loaded one by one, because
// a filtered tap would mix a NaN or a glint into its neighbours before it could be limited. So that
// each is loaded about once, a lane takes those between four texels' centres and shares them out; the
// last column and row of a workgroup only give.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn first(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) lane: u32) {
    const WRITTEN = vec2u(TILE_WIDTH, TILE_HEIGHT) - 1u;
    const CELL = f32(BLOOM_CELL);
    let texel = group.xy * WRITTEN + local.xy;
    let gain = display_gain(frame, metered, call);
    let last = vec2i(textureDimensions(source)) - 1;
    let corner = vec2i(texel) * BLOOM_CELL - BLOOM_CELL / 2;
    var shares: mat4x3f;
    for (var i = 0u; i < u32(BLOOM_CELL * BLOOM_CELL); i++) {
        let offset = vec2u(i % u32(BLOOM_CELL), i / u32(BLOOM_CELL));
        let pixel = textureLoad(source, clamp(corner + vec2i(offset), vec2i(0), last), 0);
        let light = bloom_source(gain * sanitize(pixel.rgb));
        let own = (vec2f(offset) + 0.5) / (CELL * CELL);
        let other = 1.0 / CELL - own;
        shares += mat4x3f(light * (other.x * own.y), light * (own.x * other.y), light * (other.x * other.y), light * (own.x * own.y));
    }
    let below = shares[1] + exchange(shares[2], lane, 1u);
    let sum = shares[3] + exchange(shares[0], lane, 1u) + exchange(below, lane, TILE_WIDTH);
    if all(local.xy < WRITTEN) && all(texel < textureDimensions(result)) {
        textureStore(result, texel, vec4f(sum, 1.0));
    }
}

@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn down(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(result)) {
        textureStore(result, id.xy, four_taps(source, 2.0 * vec2f(id.xy) + 1.0, DOWN_REACH));
    }
}

// The level's own light is blurred once more, so that one bilinear tap can enlarge the result smoothly.
@compute @workgroup_size(TILE_WIDTH, TILE_HEIGHT)
fn up(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(result)) {
        let center = vec2f(id.xy) + 0.5;
        textureStore(result, id.xy, mix(four_taps(source, center, UP_REACH), four_taps(coarser, 0.5 * center, UP_REACH), SPREAD));
    }
}

// The mean of four bilinear taps at the corners of a square. Both arguments are in texels.
fn four_taps(level: texture_2d<f32>, center: vec2f, reach: f32) -> vec4f {
    let uv = vec4f(center - reach, center + reach) / vec2f(textureDimensions(level)).xyxy;
    return 0.25 * (textureSampleLevel(level, bilinear, uv.xy, 0.0) + textureSampleLevel(level, bilinear, uv.zy, 0.0)
        + textureSampleLevel(level, bilinear, uv.xw, 0.0) + textureSampleLevel(level, bilinear, uv.zw, 0.0));
}
