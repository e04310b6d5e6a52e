// Local exposure: a bilateral grid, of the stops to add to a pixel at each place and level.
//
// A pixel's base is its level, moved towards those around it that are like it. The gain depends on the base
// alone, so texture keeps its contrast, and things across a strong edge have no say, so there is no halo. The
// filter is not divided by its weights. That keeps edges from reversing, and a few samples from mattering.

@group(0) @binding(0) var hdr: texture_2d<f32>;
@group(0) @binding(1) var pulls: texture_3d<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var result: texture_storage_3d<rgba16float, write>;
@group(1) @binding(0) var<uniform> frame: Exposure;
@group(1) @binding(1) var<uniform> metered: Exposure;
@group(1) @binding(2) var<uniform> call: Arguments;

// The standard deviation, in stops, of the differences that count as texture.
const DETAIL = 2.0;
// What a sample adds to a histogram. Sums are integers, so the order of the additions cannot matter.
const SAMPLE_WEIGHT = 1024u;

var<workgroup> histogram: array<atomic<u32>, LOCAL_SLICES>;

// Finds how far, in stops, one cell's samples pull each level.
@compute @workgroup_size(LOCAL_TILE, LOCAL_TILE)
fn gather(@builtin(workgroup_id) cell: vec3u, @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane < LOCAL_SLICES {
        atomicStore(&histogram[lane], 0u);
    }
    workgroupBarrier();
    let size = textureDimensions(hdr);
    let cells = textureDimensions(result).xy;
    let rounds = clamp(size.x / (cells.x * LOCAL_TILE), 1u, LOCAL_ROUNDS);
    let side = rounds * LOCAL_TILE;
    for (var i = 0u; i < rounds * rounds; i++) {
        let at = cell.xy * side + vec2u(i % rounds, i / rounds) * LOCAL_TILE + local.xy;
        let slice = local_slice(sanitize(textureLoad(hdr, pixel_in(at, cells * side, size), 0).rgb), frame, metered, call);
        let below = min(u32(slice), LOCAL_SLICES - 2u);
        let upper = u32(round((slice - f32(below)) * f32(SAMPLE_WEIGHT)));
        atomicAdd(&histogram[below], SAMPLE_WEIGHT - upper);
        atomicAdd(&histogram[below + 1u], upper);
    }
    workgroupBarrier();
    if lane < LOCAL_SLICES {
        var pull = 0.0;
        for (var i = 0u; i < LOCAL_SLICES; i++) {
            let stops = (f32(i) - f32(lane)) * LOCAL_SLICE_STOPS;
            pull += f32(atomicLoad(&histogram[i])) * stops * exp(-stops * stops / (2.0 * DETAIL * DETAIL));
        }
        textureStore(result, vec3u(cell.xy, lane), vec4f(pull / f32(side * side * SAMPLE_WEIGHT)));
    }
}

// Blurs the pulls over seven cells each way, and turns the base into a gain.
@compute @workgroup_size(LOCAL_TILE, LOCAL_TILE)
fn spread(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result);
    if any(id >= size) {
        return;
    }
    // Weights of 1 3 5 6 5 3 1, as four bilinear taps.
    const OFFSETS = vec4f(-2.25, -0.625, 0.625, 2.25);
    const WEIGHTS = vec4f(1.0, 2.0, 2.0, 1.0) / 6.0;
    var base = LOCAL_DARKEST + f32(id.z) * LOCAL_SLICE_STOPS;
    for (var i = 0u; i < 16u; i++) {
        let at = vec3f(id) + 0.5 + vec3f(OFFSETS[i % 4u], OFFSETS[i / 4u], 0.0);
        base += WEIGHTS[i % 4u] * WEIGHTS[i / 4u] * textureSampleLevel(pulls, bilinear, at / vec3f(size), 0.0).r;
    }
    textureStore(result, id, vec4f(call.local_strength * stops_for(base)));
}

// All shade is lifted alike, so that it keeps its own contrast, and what gives way is the step up to the
// light. A base moves at most 1.45 times as fast as its pixel, so at these slopes no gradient reverses.
fn stops_for(base: f32) -> f32 {
    const SHADE = vec2f(-5.0, -0.5);
    const GLARE = vec2f(-0.75, 3.75);
    return 1.0 - smoothstep(SHADE.x, SHADE.y, base) - smoothstep(GLARE.x, GLARE.y, base);
}
