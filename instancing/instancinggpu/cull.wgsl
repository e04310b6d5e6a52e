// What the steps of a cull share. Bindings 0 and 1 are instancing_instances and instancing_members.

struct Params {
    members: u32,
    batches: u32,
    views: u32,
    rows: u32,
    row_blocks: u32,
    list_length: u32,
}

struct Box {
    centre: vec3f,
    half_size: vec3f,
}

struct Batch {
    index_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_member: u32,
    member_count: u32,
}

// View number r is the first of row r, and counts the views that share it.
struct View {
    planes: array<vec4f, 6>,
    layers: u32,
    row: u32,
    sharers: u32,
}

struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

struct Totals {
    listed: atomic<u32>,
    // In two parts, because views times instances can pass 32 bits.
    drawn_low: atomic<u32>,
    drawn_high: atomic<u32>,
    overflowed: atomic<u32>,
}

// The words are a bit for each row and member, then a count for each block of bits, then where
// each row starts in the list.
struct Marks {
    totals: Totals,
    words: array<u32>,
}

// The same, for the one step whose threads write to the same words.
struct SharedMarks {
    totals: Totals,
    words: array<atomic<u32>>,
}

@group(0) @binding(2) var<storage, read_write> list: array<u32>;
@group(0) @binding(3) var<storage, read> bounds: array<Box>;
@group(0) @binding(4) var<storage, read> batches: array<Batch>;
@group(0) @binding(5) var<storage, read> views: array<View>;
@group(0) @binding(6) var<storage, read_write> marks: Marks;
@group(0) @binding(6) var<storage, read_write> shared_marks: SharedMarks;
@group(0) @binding(7) var<storage, read_write> draws: array<Draw>;
@group(0) @binding(8) var<uniform> params: Params;

fn row_words() -> u32 {
    return params.row_blocks * BLOCK_WORDS;
}

fn block_count_at(block: u32) -> u32 {
    return params.rows * row_words() + block;
}

fn row_start_at(row: u32) -> u32 {
    return block_count_at(params.rows * params.row_blocks) + row;
}
