@group(INSTANCING_GROUP) @binding(INSTANCING_BINDING) var<storage, read> instancing_instances: array<InstancingInstance>;

// The slot of no instance. Its transform is all zeros, so its triangles have no area. A vertex stage
// that draws points, or that displaces vertices afterwards, must test for it and leave the clip volume.
const INSTANCING_NONE = 0u;

// An instance index is a slot below INSTANCING_LISTED, and a place in the list from there on.
// From INSTANCING_UNLISTED on it is the number of a mark, for a row that did not fit in the list.
const INSTANCING_LISTED = 1u << 26u;
const INSTANCING_UNLISTED = 1u << 27u;

// The slot to draw for @builtin(instance_index), in a list's draw or a direct one.
fn instancing_slot(instance_index: u32) -> u32 {
    if instance_index < INSTANCING_LISTED {
        return instance_index;
    }
    if instance_index < INSTANCING_UNLISTED {
        return instancing_list_word(instance_index - INSTANCING_LISTED);
    }
    let mark = instance_index - INSTANCING_UNLISTED;
    let marked = ((instancing_list_word(instancing_list_word(1u) + mark / 32u) >> (mark % 32u)) & 1u) != 0u;
    return select(INSTANCING_NONE, instancing_member(mark % instancing_list_word(0u)) % INSTANCING_SLOTS, marked);
}

fn instancing_get(slot: u32) -> InstancingInstance {
    return instancing_instances[slot];
}

// The three vectors of a slot that holds values.
fn instancing_values(slot: u32) -> mat3x4f {
    return instancing_instances[slot].rows;
}
