// Fourth pass, a workgroup for each block: lists the elements that are in all three of its slabs,
// passing over the others 32 at a time.

const GATHER_LANES = 64u;

// The first page of the block's list, and how many entries it has.
var<workgroup> list: vec2u;

@compute @workgroup_size(GATHER_LANES)
fn gather(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let slab = cluster_slab_planes(block);
    let planes = vec3u(cluster_plane(slab.x), cluster_plane(slab.y), cluster_plane(slab.z));
    let view_pages = cluster_pages_for(tally.visible);
    let own = share_of(view_pages, lane, GATHER_LANES);

    var count = 0u;
    for (var page = own.x; page < own.y; page++) {
        count += countOneBits(in_slabs(planes, page));
    }
    let last = clamp(view_pages, 1u, GATHER_LANES) - 1u; // no later lane has a page
    let before = sum_before(lane, count, last);
    if lane == last {
        list = vec2u(atomicAdd(&tally.pages_wanted, cluster_pages_for(before + count)), before + count);
    }
    workgroupBarrier();
    if lane > last {
        return;
    }

    let first = list.x;
    let entries = list.y;
    let end = first + cluster_pages_for(entries);
    let fits = entries == 0u || end <= cluster_grid.pages;
    if lane == 0u {
        let header = cluster_block_header(block);
        cluster_words[header] = select(0u, first, fits);
        cluster_words[header + 1u] = select(view_pages, end, fits);
    }
    for (var page = first + lane; page < min(end, cluster_grid.pages); page += last + 1u) {
        let filled = min(entries - (page - first) * CLUSTER_PAGE_ENTRIES, CLUSTER_PAGE_ENTRIES);
        cluster_words[cluster_plane(OWNER_PLANE) + page] = pack4xU8(vec4u(block, select(0u, filled, fits)));
    }

    var entry = before;
    for (var page = own.x; fits && entry < before + count; page++) {
        for (var bits = in_slabs(planes, page); bits != 0u; bits &= bits - 1u) {
            cluster_words[cluster_entry(first, entry)] = cluster_words[cluster_entry(page, firstTrailingBit(bits))];
            entry++;
        }
    }
}

fn in_slabs(planes: vec3u, page: u32) -> u32 {
    return cluster_words[planes.x + page] & cluster_words[planes.y + page] & cluster_words[planes.z + page];
}
