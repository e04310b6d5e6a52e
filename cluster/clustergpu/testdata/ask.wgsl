// Asks the cells about points, as a host's shader would.

struct Query {
    pixel: vec2f,
    view_distance: f32,
    kind: u32, // or 4 for both kinds of light
    first: u32, // where its indices go
    room: u32,
}

struct Answer {
    tile: vec2u,
    slice: u32,
    count: u32,
    visited: u32,
    slice_start: f32,
    in_parts: u32, // the sum of all parts' indices, each plus one
}

@group(0) @binding(0) var<storage, read> queries: array<Query>;
@group(0) @binding(1) var<storage, read_write> answers: array<Answer>;
@group(0) @binding(2) var<storage, read_write> indices: array<u32>;

@compute @workgroup_size(64)
fn ask(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&queries) {
        return;
    }
    let query = queries[id.x];
    let cell = cluster_cell(query.pixel, query.view_distance);
    var it = cluster_begin_lights(cell);
    var count = cluster_count(cell, CLUSTER_POINT_LIGHT) + cluster_count(cell, CLUSTER_SPOT_LIGHT);
    if query.kind < 4u {
        it = cluster_begin(cell, query.kind);
        count = cluster_count(cell, query.kind);
    }
    let parts = 1u << (id.x % 5u);
    var in_parts = 0u;
    for (var part = 0u; part < parts; part++) {
        var thinned = it;
        cluster_thin(&thinned, parts, id.x + part);
        while cluster_next_page(&thinned) {
            while cluster_next_in_page(&thinned) {
                in_parts += thinned.index + 1u;
            }
        }
    }
    var visited = 0u;
    while cluster_next(&it) {
        if visited < query.room {
            indices[query.first + visited] = it.index;
        }
        visited++;
    }
    answers[id.x] = Answer(cell.tile, cell.slice, count, visited, cluster_slice_start(f32(cell.slice)), in_parts);
}
