// From a triangle's number to its instance and its vertices.

@group(INSTANCING_GROUP) @binding(3) var<storage, read> instancing_indices: array<u32>;

struct InstancingTriangle {
    number: u32,
    stretch: u32,
    slot: u32,
    vertices: vec3u,
    kind: u32,
}

fn instancing_planned(stretch: u32, word: u32) -> u32 {
    return instancing_plan_word(stretch * INSTANCING_STRETCH_WORDS + word);
}

// Finds a triangle's stretch, given the first that it may be and how many there are.
fn instancing_stretch_of(number: u32, among: vec2u) -> u32 {
    var at = among.x;
    for (var count = among.y; count > 1u; count -= count / 2u) {
        at += select(0u, count / 2u, instancing_planned(at + count / 2u, INSTANCING_FIRST_TRIANGLE) <= number);
    }
    return at;
}

fn instancing_triangle(number: u32, stretch: u32) -> InstancingTriangle {
    let within = number - instancing_planned(stretch, INSTANCING_FIRST_TRIANGLE);
    let in_mesh = instancing_planned(stretch, INSTANCING_MESH_TRIANGLES);
    let instance = within / in_mesh;
    let index = instancing_planned(stretch, INSTANCING_FIRST_INDEX) + 3u * (within - instance * in_mesh);
    return InstancingTriangle(
        number, stretch, instancing_slot(instancing_planned(stretch, INSTANCING_FIRST_INSTANCE) + instance),
        vec3u(instancing_indices[index], instancing_indices[index + 1u], instancing_indices[index + 2u]) + instancing_planned(stretch, INSTANCING_BASE_VERTEX),
        instancing_planned(stretch, INSTANCING_KIND),
    );
}
