// For each pixel: its slot and its run in one word, then its three vertices.
@group(INSTANCING_HIT_GROUP) @binding(INSTANCING_HIT_BINDING) var instancing_hits: texture_2d<u32>;
// For each tile: a bit for each run that it shows, modulo 128.
@group(INSTANCING_HIT_GROUP) @binding(INSTANCING_HIT_BINDING + 1u) var instancing_hit_tiles: texture_2d<u32>;

// The triangle that a pixel shows.
struct InstancingHit {
    slot: u32,
    // Its corners' places in the vertex streams.
    vertices: vec3u,
}

// Whether a tile may show a run. If not, none of its pixels does.
fn instancing_hit_tile(tile: vec2u, run: u32) -> bool {
    return (instancing_hit_runs(tile)[(run / 32u) % 4u] & (1u << (run % 32u))) != 0u;
}

// What a pixel shows of a run, by its place among those that the rasteriser took. The slot is
// INSTANCING_NONE if it shows another, or nothing.
fn instancing_hit(pixel: vec2u, run: u32) -> InstancingHit {
    if instancing_hit_tile(pixel / INSTANCING_HIT_TILE, run) {
        let hit = textureLoad(instancing_hits, pixel, 0);
        if hit.x >> INSTANCING_HIT_RUN_SHIFT == run {
            return InstancingHit(hit.x & ((1u << INSTANCING_HIT_RUN_SHIFT) - 1u), hit.yzw);
        }
    }
    return InstancingHit();
}

// A bit for each run that a tile may show, modulo 128.
fn instancing_hit_runs(tile: vec2u) -> vec4u {
    return textureLoad(instancing_hit_tiles, tile, 0);
}

// The run that a pixel shows, or 0 if it shows nothing.
fn instancing_hit_run(pixel: vec2u) -> u32 {
    return textureLoad(instancing_hits, pixel, 0).x >> INSTANCING_HIT_RUN_SHIFT;
}

// How to blend a triangle's corners at a pixel: what a fragment stage is given by the hardware.
struct InstancingWeights {
    // They are true to perspective, and sum to 1.
    here: vec3f,
    // Their change for a pixel to the right and a pixel down, as dpdx and dpdy would find it.
    dx: vec3f,
    dy: vec3f,
    counter_clockwise: bool,
}

// `corners` are in clip space, and `size` is the picture's.
fn instancing_weights(corners: mat3x4f, pixel: vec2u, size: vec2f) -> InstancingWeights {
    let rows = transpose(corners);
    let step = vec2f(2.0, -2.0) / size;
    let ndc = (vec2f(pixel) + 0.5) * step - vec2f(1.0, -1.0);
    let x = rows[0] - ndc.x * rows[3];
    let y = rows[1] - ndc.y * rows[3];
    let areas = cross(x, y);
    // Towards the other pixels of its two by two.
    let side = 1.0 - 2.0 * vec2f(pixel & vec2u(1u));
    let here = instancing_shares(areas);
    let beside = instancing_shares(areas - cross(rows[3], y) * (side.x * step.x));
    let below = instancing_shares(areas - cross(x, rows[3]) * (side.y * step.y));
    // Snapping may give a triangle a pixel that lies just outside it.
    let inside = instancing_shares(max(here, vec3f()));
    return InstancingWeights(inside, (beside - here) * side.x, (below - here) * side.y, areas.x + areas.y + areas.z > 0.0);
}

fn instancing_shares(parts: vec3f) -> vec3f {
    let sum = parts.x + parts.y + parts.z;
    return select(vec3f(1.0 / 3.0), parts / sum, abs(sum) > 1e-36);
}
