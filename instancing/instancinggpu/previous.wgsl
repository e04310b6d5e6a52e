// Copies what is about to change, and fills the tables that lead to the copies. The root package's
// previous.wgsl gives the layout. A thread takes one element of a page.

struct Header {
    // The first page and the number of pages of each table.
    slots: vec2u,
    vertices: vec2u,
    slot_pages: u32,
    all_pages: u32,
    vertex_words: u32,
}

struct Plan {
    header: Header,
    // As in the tables, with the page's number in w. Those of slots come first.
    pages: array<vec4u>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;
@group(0) @binding(1) var<storage, read> instances: array<vec4u>;
// Stream 0, from the first page of the vertices' table on.
@group(0) @binding(2) var<storage, read> vertices: array<u32>;
@group(0) @binding(3) var<storage, read_write> kept: array<vec4u>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn keep(@builtin(global_invocation_id) id: vec3u) {
    let header = plan.header;
    let listed = id.x / INSTANCING_PAGE;
    let index = id.x % INSTANCING_PAGE;
    if listed >= header.all_pages {
        return;
    }
    if id.x == 0u {
        kept[0] = vec4u(header.slots, header.vertices);
    }
    let page = plan.pages[listed];
    let of_slots = listed < header.slot_pages;
    let place = page.w - select(header.vertices.x, header.slots.x, of_slots);
    if index == 0u {
        kept[1u + select(header.slots.y, 0u, of_slots) + place] = page;
    }
    let row = instancing_page_row(page, index, select(1u, 4u, of_slots));
    if row == 0u {
        return;
    }
    if of_slots {
        let first = (page.w * INSTANCING_PAGE + index) * 4u;
        for (var i = 0u; i < 4u; i++) {
            kept[row + i] = instances[first + i];
        }
    } else {
        let first = (place * INSTANCING_PAGE + index) * header.vertex_words;
        kept[row] = vec4u(vertices[first], vertices[first + 1u], vertices[first + 2u], 0u);
    }
}
