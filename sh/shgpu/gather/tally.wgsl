// For each tile: the sum of this frame's light, that of its means, the variance of their difference, and the
// share of rays that met something that moves.

@group(1) @binding(0) var samples: texture_2d<u32>;
@group(1) @binding(1) var history: texture_2d<u32>;
@group(1) @binding(2) var recalled: texture_2d<u32>;
@group(1) @binding(3) var tallies: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(8, 8)
fn tally(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(tallies)) {
        return;
    }
    var sums = vec4f();
    var usual = 0.0;
    for (var i = 0u; i < TILE_CELLS * TILE_CELLS; i++) {
        let cell = id.xy * TILE_CELLS + vec2u(i % TILE_CELLS, i / TILE_CELLS);
        if all(cell < gather_view.cells) && !rests(cell, textureLoad(recalled, cell, 0)) {
            var latest = vec4f();
            for (var ray = 0u; ray < gather_view.rays; ray++) {
                latest += gather_unpack(textureLoad(samples, cell + vec2u(0u, ray * gather_view.cells.y), 0).xy) / f32(gather_view.rays);
            }
            let mean = gather_unpack(textureLoad(history, cell, 0).xy);
            let light = vec2f(gather_luminance(latest.rgb), gather_luminance(mean.rgb));
            sums += vec4f(light, (light.x - light.y) * (light.x - light.y), latest.a / f32(TILE_CELLS * TILE_CELLS));
            usual += mean.a * mean.a;
        }
    }
    // A frame that happens to miss a rare bright spot would think itself free of noise.
    textureStore(tallies, id.xy, bitcast<vec4u>(vec4f(sums.xy, max(sums.z, usual), sums.w)));
}
