// Fills the texture that raster_table.wgsl reads.

@group(0) @binding(3) var table: texture_storage_2d<r32uint, write>;
@group(0) @binding(4) var<storage, read> members: array<u32>;
@group(0) @binding(5) var<storage, read> list: array<u32>;

// As in cull.wgsl.
const TOTAL_LISTED = 0u;
const TOTAL_OVERFLOWED = 3u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn copy(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let starts = instancing_params.table;
    // Only a view that found the list full reads more than its slots.
    var end = starts.x + min(LIST_HEADER + list[instancing_params.totals_at + TOTAL_LISTED], instancing_params.marks_at);
    if list[instancing_params.totals_at + TOTAL_OVERFLOWED] > 0u {
        end = starts.z;
    }
    for (var i = id.x; i < end; i += groups.x * WORKGROUP_SIZE) {
        var word: u32;
        if i < starts.x {
            word = instancing_plan[i];
        } else if i < starts.y {
            word = list[i - starts.x];
        } else {
            word = members[i - starts.y];
        }
        textureStore(table, vec2u(i % INSTANCING_TABLE_WIDTH, i / INSTANCING_TABLE_WIDTH), vec4u(word));
    }
}
