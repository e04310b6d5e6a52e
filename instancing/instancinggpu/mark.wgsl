// Sets the bit of each member that a view sees. Bits, unlike an atomic counter, keep the order.

// A bit for each member that the last late phase found visible. It only guides the next early one,
// so it may be out of date in any way.
@group(1) @binding(1) var<storage, read_write> was_seen: array<u32>;
@group(1) @binding(1) var<storage, read_write> seen: array<atomic<u32>>;

fn set_mark(row: u32, member: u32) {
    // Views that share a row may both set it.
    if (atomicOr(&shared_list[mark_word_at(row, member)], bit_of(member)) & bit_of(member)) == 0u {
        atomicAdd(&shared_list[block_count_at(row, member / (32u * BLOCK_WORDS))], 1u);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn mark_many(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let member = id.x;
    if member >= params.members {
        return;
    }
    let entry = instancing_members[member];
    let layers = layers_of(entry);
    if layers == 0u {
        return;
    }
    let box = box_of(entry);
    let first = group.y * VIEWS_PER_THREAD;
    // Gathered first, because a CPU driver pays for the atomics in every turn of a loop that has them.
    var seen_by = 0u;
    for (var view = first; view < min(first + VIEWS_PER_THREAD, params.views); view++) {
        var inside = (layers & views[view].layers) != 0u;
        for (var i = 0u; i < 6u && inside; i++) {
            inside = !behind(box, views[view].planes[i]);
        }
        seen_by |= u32(inside) << (view - first);
    }
    for (; seen_by != 0u; seen_by &= seen_by - 1u) {
        let view = first + firstTrailingBit(seen_by);
        if at_its_level(box, views[view].gauge) {
            set_mark(views[view].row, member);
        }
    }
}

// For a lone view, and for the early phase.
@compute @workgroup_size(WORKGROUP_SIZE)
fn mark_one(@builtin(global_invocation_id) id: vec3u) {
    let member = id.x;
    if member >= params.members {
        return;
    }
    var wanted = ~0u;
    if params.only_seen != 0u && (was_seen[member / 32u] & bit_of(member)) == 0u {
        wanted = params.exempt;
    }
    if wanted == 0u {
        return;
    }
    let entry = instancing_members[member];
    let layers = layers_of(entry);
    if (layers & params.view.layers) != 0u && (layers & wanted) != 0u && in_first_view(box_of(entry)) {
        set_mark(0u, member);
    }
}

// Tests all members, those that were drawn early too, so that the next early phase can leave them out.
@compute @workgroup_size(WORKGROUP_SIZE)
fn mark_late(@builtin(global_invocation_id) id: vec3u) {
    let member = id.x;
    if member >= params.members {
        return;
    }
    if member == 0u {
        atomicStore(&shared_list[total_at(TOTAL_ROWS_DONE)], 1u);
    }
    let entry = instancing_members[member];
    let layers = layers_of(entry);
    var visible = false;
    if (layers & params.view.layers) != 0u && (layers & params.exempt) == 0u {
        let box = box_of(entry);
        visible = in_first_view(box) && !hidden(box);
    }
    if visible != ((atomicLoad(&seen[member / 32u]) & bit_of(member)) != 0u) {
        atomicXor(&seen[member / 32u], bit_of(member));
    }
    if visible && (atomicLoad(&shared_list[mark_word_at(0u, member)]) & bit_of(member)) == 0u {
        set_mark(1u, member);
    }
}
