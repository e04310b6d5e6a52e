// Each batch's slots, side by side, with INSTANCING_NONE in the gaps. A level adds INSTANCING_SLOTS.
@group(INSTANCING_GROUP) @binding(INSTANCING_BINDING + 1u) var<storage, read> instancing_members: array<u32>;
// The bits in a row of marks, where the marks start, the slots that the rows see, and then the marks.
@group(INSTANCING_GROUP) @binding(INSTANCING_BINDING + 2u) var<storage, read> instancing_list: array<u32>;

fn instancing_member(index: u32) -> u32 {
    return instancing_members[index];
}

fn instancing_list_word(index: u32) -> u32 {
    return instancing_list[index];
}
