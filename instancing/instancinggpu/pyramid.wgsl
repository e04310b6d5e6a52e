// The pyramid holds nearness: depth, negated if need be so that more is nearer. A cell of level n has
// the least of a square of 2^n pixels, so no size is special. Level 0 is the host's texture.
// A thread builds three levels from 8 by 8 cells, with no barrier.

@group(1) @binding(0) var<storage, read_write> pyramid: array<f32>;
@group(1) @binding(2) var depth: texture_2d<f32>;

fn cell_at(level: u32, cell: vec2u) -> u32 {
    let area = params.eye.padded.x * params.eye.padded.y;
    let below = (area - (area >> (2u * level - 2u))) / 3u;
    return below + cell.y * (params.eye.padded.x >> level) + cell.x;
}

fn last_cell(level: u32) -> vec2u {
    return (params.eye.size - 1u) >> vec2u(level);
}

// The least nearness at the four corners of a rectangle of cells.
fn farthest(level: u32, low: vec2u, high: vec2u) -> f32 {
    var corners: vec4f;
    if level == 0u {
        corners = params.eye.depth_sign * vec4f(
            textureLoad(depth, low, 0).x, textureLoad(depth, vec2u(high.x, low.y), 0).x,
            textureLoad(depth, vec2u(low.x, high.y), 0).x, textureLoad(depth, high, 0).x);
    } else {
        let top = cell_at(level, vec2u(0u, low.y));
        let bottom = cell_at(level, vec2u(0u, high.y));
        corners = vec4f(pyramid[top + low.x], pyramid[top + high.x], pyramid[bottom + low.x], pyramid[bottom + high.x]);
    }
    return least(corners);
}

fn least(v: vec4f) -> f32 {
    return min(min(v.x, v.y), min(v.z, v.w));
}

// Past the picture's edge it repeats the last cell.
fn reduce_cell(source: u32, cell: vec2u) -> f32 {
    return farthest(source, min(2u * cell, last_cell(source)), min(2u * cell + 1u, last_cell(source)));
}

fn reduce(source: u32, tile: vec2u) {
    if any(tile > last_cell(source + 3u)) {
        return;
    }
    var whole = 1.0;
    for (var i = 0u; i < 4u; i++) {
        let quarter = 2u * tile + vec2u(i % 2u, i / 2u);
        let cell = 2u * quarter;
        let cells = vec4f(
            reduce_cell(source, cell), reduce_cell(source, cell + vec2u(1u, 0u)),
            reduce_cell(source, cell + vec2u(0u, 1u)), reduce_cell(source, cell + 1u));
        let top = cell_at(source + 1u, cell);
        let bottom = cell_at(source + 1u, cell + vec2u(0u, 1u));
        pyramid[top] = cells.x;
        pyramid[top + 1u] = cells.y;
        pyramid[bottom] = cells.z;
        pyramid[bottom + 1u] = cells.w;
        pyramid[cell_at(source + 2u, quarter)] = least(cells);
        whole = min(whole, least(cells));
    }
    pyramid[cell_at(source + 3u, tile)] = whole;
}

@compute @workgroup_size(REDUCE_SIDE, REDUCE_SIDE)
fn reduce_0(@builtin(global_invocation_id) id: vec3u) {
    reduce(0u, id.xy);
}

@compute @workgroup_size(REDUCE_SIDE, REDUCE_SIDE)
fn reduce_3(@builtin(global_invocation_id) id: vec3u) {
    reduce(3u, id.xy);
}

@compute @workgroup_size(REDUCE_SIDE, REDUCE_SIDE)
fn reduce_6(@builtin(global_invocation_id) id: vec3u) {
    reduce(6u, id.xy);
}
