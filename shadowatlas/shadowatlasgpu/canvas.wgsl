// Moves patches from the canvas into a half of the atlas, and leaves the canvas empty. A workgroup takes a block.
struct Move {
    low: vec2i,
    high: vec2i,
    source: vec2i, // in the static half
    restores: u32,
    before: u32, // the blocks of the step's moves before it
    first: u32,
    pitch: u32,
}

// Which of the moves a dispatch makes.
struct Step {
    unused: vec4u,
    first: u32,
    count: u32,
}

@group(0) @binding(0) var<uniform> this_step: Step;
@group(0) @binding(1) var<storage, read> moves: array<Move>;
@group(0) @binding(2) var<storage, read_write> canvas: array<u32>;
@group(0) @binding(3) var static_half: texture_2d<f32>;
@group(0) @binding(4) var this_half: texture_storage_2d<r32float, write>;

const ROWS_AT_ONCE = 8u;

@compute @workgroup_size(BLOCK, ROWS_AT_ONCE)
fn store(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    let index = id.y * grid.x + id.x;
    var found = this_step.first;
    for (var left = this_step.count; left > 1u; left -= left / 2u) {
        found += select(0u, left / 2u, moves[found + left / 2u].before <= index);
    }
    let m = moves[found];
    let size = vec2u(m.high - m.low);
    let columns = (size.x + BLOCK - 1u) / BLOCK;
    // A block past the last is below its patch.
    let corner = vec2u((index - m.before) % columns, (index - m.before) / columns) * BLOCK + lane.xy;
    // All loads come first, so that they wait for memory together.
    var depths = vec4u();
    for (var i = 0u; i < BLOCK / ROWS_AT_ONCE; i++) {
        let within = min(corner + vec2u(0u, i * ROWS_AT_ONCE), size - 1u);
        depths[i] = canvas[m.first + within.y * m.pitch + within.x];
    }
    var stills = vec4f();
    if m.restores != 0u {
        for (var i = 0u; i < BLOCK / ROWS_AT_ONCE; i++) {
            stills[i] = textureLoad(static_half, m.low + m.source + vec2i(min(corner + vec2u(0u, i * ROWS_AT_ONCE), size - 1u)), 0).x;
        }
    }
    for (var i = 0u; i < BLOCK / ROWS_AT_ONCE; i++) {
        let within = corner + vec2u(0u, i * ROWS_AT_ONCE);
        if all(within < size) {
            textureStore(this_half, m.low + vec2i(within), vec4f(max(bitcast<f32>(depths[i]), stills[i])));
            if depths[i] != 0u {
                canvas[m.first + within.y * m.pitch + within.x] = 0u;
            }
        }
    }
}
