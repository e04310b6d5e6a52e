// Puts changed elements, which arrive packed together, at their places in a table.

struct Targets {
    count: u32,
    element_words: u32,
    indices: array<u32>,
}

@group(0) @binding(0) var<storage, read> targets: Targets;
@group(0) @binding(1) var<storage, read> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> table: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= targets.count {
        return;
    }
    let words = targets.element_words;
    let first = targets.indices[id.x] * words;
    for (var i = 0u; i < words; i++) {
        table[first + i] = values[id.x * words + i];
    }
}
