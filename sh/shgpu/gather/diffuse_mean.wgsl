// Each cell's mean over time. A history's texel has the light and one frame's deviation from it, and then the
// gradient and the number of frames.
//
// A workgroup is a tile. Its tally has the sum of this frame's light, that of the same cells' means, the variance of
// their difference, and the share of rays that met something that moves.

@group(1) @binding(0) var samples: texture_2d<u32>;
@group(1) @binding(1) var guides: texture_2d<u32>;
@group(1) @binding(2) var recalled: texture_2d<u32>;
@group(1) @binding(3) var history: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(4) var tallies: texture_storage_2d<rgba32uint, write>;

// A cell's part of a tally, and its usual variance.
struct Part { sums: vec4f, usual: f32 }

const TILE_PARTS = TILE_CELLS * TILE_CELLS;

var<workgroup> parts: array<Part, TILE_PARTS>;

@compute @workgroup_size(TILE_CELLS, TILE_CELLS)
fn diffuse_mean(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
    var part = Part();
    if all(id.xy < gather_view.cells) {
        part = add_sample(id.xy);
    }
    parts[lane] = part;
    workgroupBarrier();
    if lane == 0u {
        for (var i = 1u; i < TILE_PARTS; i++) {
            part = Part(part.sums + parts[i].sums, part.usual + parts[i].usual);
        }
        // A frame that happens to miss a rare bright spot would think itself free of noise.
        textureStore(tallies, tile.xy, bitcast<vec4u>(vec4f(part.sums.xy, max(part.sums.z, part.usual), part.sums.w)));
    }
}

fn add_sample(cell: vec2u) -> Part {
    let before = textureLoad(recalled, cell, 0);
    if textureLoad(guides, cell, 0).w == 0u || rests(cell, before) {
        textureStore(history, cell, before);
        return Part();
    }
    var latest = mat2x4f();
    for (var ray = 0u; ray < gather_view.rays; ray++) {
        let texel = textureLoad(samples, cell + vec2u(0u, ray * gather_view.cells.y), 0);
        latest += mat2x4f(gather_unpack(texel.xy), gather_unpack(texel.zw)) * (1.0 / f32(gather_view.rays));
    }
    let old = mat2x4f(gather_unpack(before.xy), gather_unpack(before.zw));
    let frames = old[1].w + 1.0;
    let mean = mix(old[0].rgb, latest[0].rgb, 1.0 / frames);
    // Light that has been forgotten is no noise, and a first sample may be off by all of itself.
    let surprise = mean_square(latest[0].rgb - old[0].rgb * saturate(old[1].w));
    let variance = mix(old[0].w * old[0].w, surprise, 1.0 / frames);
    let rounding = hash_at(cell, gather_view.age);
    textureStore(history, cell, vec4u(
        pack(vec4f(mean, sqrt(variance)), rounding),
        pack(vec4f(mix(old[1].xyz, latest[1].xyz, 1.0 / frames), frames), rounding),
    ));
    let light = vec2f(gather_luminance(latest[0].rgb), gather_luminance(mean));
    return Part(vec4f(light, (light.x - light.y) * (light.x - light.y), latest[0].a / f32(TILE_PARTS)), variance);
}
