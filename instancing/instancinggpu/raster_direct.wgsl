// The library's own steps have bindings enough to read the plan from its buffer. Compare raster_table.wgsl.
@group(INSTANCING_GROUP) @binding(2) var<storage, read> instancing_plan: array<u32>;

fn instancing_plan_word(index: u32) -> u32 {
    return instancing_plan[index];
}
