// A host's kernel needs four of the eight storage buffers. So it reads the plan, the list and the members
// from a copy in one texture.
@group(INSTANCING_GROUP) @binding(2) var instancing_table: texture_2d<u32>;

fn instancing_plan_word(index: u32) -> u32 {
    return textureLoad(instancing_table, vec2u(index % INSTANCING_TABLE_WIDTH, index / INSTANCING_TABLE_WIDTH), 0).x;
}

fn instancing_list_word(index: u32) -> u32 {
    return instancing_plan_word(instancing_params.table.x + index);
}

fn instancing_member(index: u32) -> u32 {
    return instancing_plan_word(instancing_params.table.y + index);
}
