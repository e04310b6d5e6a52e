// What the steps of a cull share. Bindings 0 and 1 are instancing_instances and instancing_members.
// Group 1 holds what only some steps need, which keeps each within 8 storage buffers.

struct Params {
    unused: vec4u,
    // A copy of the first view. CPU drivers read a uniform once, and storage once for each thread.
    view: View,
    eye: Eye,
    members: u32,
    batches: u32,
    views: u32,
    rows: u32,
    // All of them, or one in each of two phases.
    rows_at_once: u32,
    row_blocks: u32,
    // Where the slots end in the list.
    marks_at: u32,
    // Whether a chooser gives the levels.
    chosen: u32,
    // Whether to mark only what was seen last time, and the layers that are marked regardless.
    only_seen: u32,
    exempt: u32,
}

// View number r is the first of row r, and counts the views that share it.
struct View {
    planes: array<vec4f, 6>,
    gauge: Gauge,
    layers: u32,
    row: u32,
    sharers: u32,
}

// A camera, its depth buffer and the pyramid of that.
struct Eye {
    // These take an offset from position to homogeneous pixels, counted from the picture's middle.
    to_x: vec4f,
    to_y: vec4f,
    to_w: vec4f,
    // Nearness at a distance d is (x d + y) / (z d + w).
    lens: vec4f,
    position: vec3f,
    margin_metres: f32,
    forward: vec3f,
    near: f32,
    size: vec2u,
    // The size, rounded up to whole cells of the top level.
    padded: vec2u,
    top_level: u32,
    // Nearness is depth times this: 1 or -1.
    depth_sign: f32,
    margin_pixels: f32,
}

// After the slots come a bit for each row and member, a count for each block of bits, where each row
// starts, and the totals.
@group(0) @binding(2) var<storage, read_write> list: array<u32>;
// The same, for steps whose threads write to the same words.
@group(0) @binding(2) var<storage, read_write> shared_list: array<atomic<u32>>;
@group(0) @binding(6) var<uniform> params: Params;
@group(1) @binding(0) var<storage, read> views: array<View>;

const TOTAL_LISTED = 0u;
// In two parts, because views times instances can pass 32 bits.
const TOTAL_DRAWN_LOW = 1u;
const TOTAL_DRAWN_HIGH = 2u;
const TOTAL_OVERFLOWED = 3u;
// The first row of the present phase.
const TOTAL_ROWS_DONE = 4u;

fn row_words() -> u32 {
    return params.row_blocks * BLOCK_WORDS;
}

fn mark_word_at(row: u32, member: u32) -> u32 {
    return params.marks_at + row * row_words() + member / 32u;
}

fn block_count_at(row: u32, block: u32) -> u32 {
    return mark_word_at(params.rows, 0u) + row * params.row_blocks + block;
}

fn row_start_at(row: u32) -> u32 {
    return block_count_at(params.rows, 0u) + row;
}

fn total_at(total: u32) -> u32 {
    return row_start_at(params.rows) + total;
}

fn bit_of(member: u32) -> u32 {
    return 1u << (member % 32u);
}
