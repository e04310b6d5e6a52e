// Row 0 has the first page and the number of pages of the slots' table, then of the vertices'. The two
// tables follow, with a row for each page: 64 bits for those of its elements that are kept, and the row
// at which they lie side by side. An instance takes four rows, and a position one.
@group(INSTANCING_PREVIOUS_GROUP) @binding(INSTANCING_PREVIOUS_BINDING) var<storage, read> instancing_kept: array<vec4u>;

// The instance in a slot as it was in the previous frame. If it is new, or could not be drawn then,
// it is as it is now.
fn instancing_previous(slot: u32) -> InstancingInstance {
    let row = instancing_kept_row(slot, 1u, instancing_kept[0].xy, 4u);
    if row != 0u {
        let rows = instancing_kept_rows(row);
        // No transform that can be drawn has two rows of zeros.
        if any(abs(rows[0].xyz) + abs(rows[1].xyz) != vec3f()) {
            let rest = instancing_kept[row + 3u];
            return InstancingInstance(rows, rest.xy, rest.z, rest.w);
        }
    }
    return instancing_get(slot);
}

// Values as they were in the previous frame, or if they are new as they are now.
fn instancing_previous_values(slot: u32) -> mat3x4f {
    let row = instancing_kept_row(slot, 1u, instancing_kept[0].xy, 4u);
    if row != 0u {
        return instancing_kept_rows(row);
    }
    return instancing_values(slot);
}

fn instancing_kept_rows(row: u32) -> mat3x4f {
    return mat3x4f(bitcast<vec4f>(instancing_kept[row]), bitcast<vec4f>(instancing_kept[row + 1u]), bitcast<vec4f>(instancing_kept[row + 2u]));
}

// Where a vertex was in its mesh in the previous frame. `vertex` is its place in the vertex streams,
// as @builtin(vertex_index) gives it, and `position` is where it is now.
fn instancing_previous_vertex(vertex: u32, position: vec3f) -> vec3f {
    let tables = instancing_kept[0];
    let row = instancing_kept_row(vertex, 1u + tables.y, tables.zw, 1u);
    if row == 0u {
        return position;
    }
    return bitcast<vec3f>(instancing_kept[row].xyz);
}

// The first row of an element, or 0 if it is not kept.
fn instancing_kept_row(element: u32, table: u32, pages: vec2u, rows_each: u32) -> u32 {
    let page = element / INSTANCING_PAGE - pages.x; // an earlier page wraps around
    if page >= pages.y {
        return 0u;
    }
    return instancing_page_row(instancing_kept[table + page], element % INSTANCING_PAGE, rows_each);
}

fn instancing_page_row(page: vec4u, index: u32, rows_each: u32) -> u32 {
    let high = index >= 32u;
    let bits = select(page.x, page.y, high);
    let bit = 1u << (index % 32u);
    let before = select(0u, countOneBits(page.x), high) + countOneBits(bits & (bit - 1u));
    return select(0u, page.z + before * rows_each, (bits & bit) != 0u);
}
