// One workgroup for each block of each rectangle to restore.
struct Area {
    low: vec2i,
    high: vec2i,
    source: vec2i,
    columns: u32,
    before: u32, // the blocks of all areas before it
}

struct Job {
    corners: u32,
    blocks: atomic<u32>,
    first_vertex: u32,
    first_instance: u32,
    areas: u32,
}

@group(0) @binding(0) var atlas: texture_depth_2d_array;
@group(0) @binding(1) var<storage, read> areas: array<Area>;
// It begins with the arguments of the draw.
@group(0) @binding(2) var<storage, read_write> job: Job;
@group(0) @binding(3) var<storage, read_write> blocks: array<Reset>;

var<workgroup> differs: atomic<u32>;

@compute @workgroup_size(BLOCK)
fn sift(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        atomicStore(&differs, 0u);
    }
    workgroupBarrier();
    let index = id.y * grid.x + id.x;
    var found = 0u;
    for (var left = job.areas; left > 1u; left -= left / 2u) {
        found += select(0u, left / 2u, areas[found + left / 2u].before <= index);
    }
    let area = areas[found];
    let block = index - area.before;
    // A block past the last is below its area, and so has no rows.
    let low = area.low + vec2i(vec2u(block % area.columns, block / area.columns) * BLOCK);
    let high = min(low + i32(BLOCK), area.high);
    var same = true;
    for (var texel = vec2i(min(low.x + i32(lane), high.x - 1), low.y); texel.y < high.y && same; texel.y++) {
        same = textureLoad(atlas, texel, DYNAMIC, 0) == textureLoad(atlas, texel + area.source, STATIC, 0);
    }
    if !same {
        atomicStore(&differs, 1u);
    }
    workgroupBarrier();
    if lane == 0u && atomicLoad(&differs) != 0u {
        let corners = vec4f(vec4i(low, high)) / vec2f(textureDimensions(atlas)).xyxy;
        blocks[atomicAdd(&job.blocks, 1u)] = Reset((2.0 * corners - 1.0) * vec4f(1.0, -1.0, 1.0, -1.0), area.source);
    }
}
