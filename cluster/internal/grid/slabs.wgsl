// Third pass, a lane for each element in view: lists them in the first pages, and marks the slabs
// that each touches.

var<workgroup> marks: array<atomic<u32>, OWNER_PLANE * BATCH_PAGES>;
var<workgroup> visible_count: u32;

@compute @workgroup_size(BATCH)
fn slabs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        visible_count = tally.visible;
    }
    let visible = workgroupUniformLoad(&visible_count);
    if group.x * BATCH >= visible {
        return;
    }
    clear_marks(lane);
    let rank = group.x * BATCH + lane;
    var tag = 0u;
    if rank < visible {
        let index = survivor(rank);
        cluster_words[cluster_entry(0u, rank)] = index;
        let shape = shape_of(index);
        tag = shape.kind + 1u;
        let first = cluster_slab_planes(vec3u(0u));
        mark_across(lane, shape, vec2f(1.0, 0.0), first.x, cluster_grid.blocks.x);
        mark_across(lane, shape, vec2f(0.0, 1.0), first.y, cluster_grid.blocks.y);
        let depths = extent(shape, AHEAD);
        let last = cluster_slice_at(depths.y) / CLUSTER_BLOCK_SIDE;
        for (var layer = cluster_slice_at(depths.x) / CLUSTER_BLOCK_SIDE; layer <= last; layer++) {
            mark(lane, first.z + layer);
        }
    }
    store_marks(group.x, lane, tag);
}

// In place of all five passes: lists every element, in view or not, and marks it in plane 0.
@compute @workgroup_size(BATCH)
fn list_all(@builtin(workgroup_id) batch: vec3u, @builtin(local_invocation_index) lane: u32) {
    clear_marks(lane);
    let index = batch.x * BATCH + lane;
    var tag = 0u;
    if index < cluster_grid.elements {
        tag = elements[index].tag;
    }
    if tag != 0u {
        cluster_words[cluster_entry(0u, index)] = index;
        mark(lane, 0u);
        atomicAdd(&tally.kinds[tag - 1u], 1u);
    }
    store_marks(batch.x, lane, tag);
}

// The index of the element that has a rank among those in view.
fn survivor(rank: u32) -> u32 {
    var batch = 0u;
    var end = batch_count();
    while batch + 1u < end {
        let middle = (batch + end) / 2u;
        if starts[middle] <= rank {
            batch = middle;
        } else {
            end = middle;
        }
    }
    return survivors[batch * BATCH + rank - starts[batch]];
}

// Tests against the planes between slabs. Unlike a projection, that holds behind the camera too.
fn mark_across(lane: u32, shape: Shape, axis: vec2f, first_plane: u32, count: u32) {
    let slab_pixels = cluster_grid.tile_pixels * f32(CLUSTER_BLOCK_SIDE);
    // What PIXEL_MARGIN amounts to at the shape's centre, which spares a second plane between slabs.
    let slack = PIXEL_MARGIN * dot(axis, cluster_grid.origin_per_pixel + abs(shape.centre.z) * cluster_grid.slope_per_pixel);
    var past_start = true;
    for (var slab = 0u; slab < count; slab++) {
        let beyond_end = extent_beyond(shape, sight(vec2f(f32(slab + 1u) * slab_pixels)), axis);
        if past_start && beyond_end.x <= slack {
            mark(lane, first_plane + slab);
        }
        past_start = beyond_end.y >= -slack;
    }
}

fn clear_marks(lane: u32) {
    for (var i = lane; i < OWNER_PLANE * BATCH_PAGES; i += BATCH) {
        atomicStore(&marks[i], 0u);
    }
    workgroupBarrier();
}

fn mark(lane: u32, plane: u32) {
    atomicOr(&marks[plane * BATCH_PAGES + lane / CLUSTER_PAGE_ENTRIES], 1u << (lane % CLUSTER_PAGE_ENTRIES));
}

// Marks the kind that a lane's tag names, if any, and writes the workgroup's pages.
fn store_marks(group: u32, lane: u32, tag: u32) {
    if tag != 0u {
        mark(lane, CLUSTER_KIND_PLANES + tag - 1u);
        if is_light(tag - 1u) {
            mark(lane, CLUSTER_KIND_PLANES + CLUSTER_ANY_LIGHT);
        }
    }
    workgroupBarrier();
    for (var i = lane; i < OWNER_PLANE * BATCH_PAGES; i += BATCH) {
        cluster_words[cluster_plane(i / BATCH_PAGES) + group * BATCH_PAGES + i % BATCH_PAGES] = atomicLoad(&marks[i]);
    }
}
