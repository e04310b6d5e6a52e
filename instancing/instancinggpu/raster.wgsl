// What the rasteriser's steps share. Bindings 0 to 2 are those of instancing.Shader.

struct RasterParams {
    unused: vec4u,
    clip_from_relative: mat4x4f,
    origin: vec3f,
    reversed: u32,
    size: vec2u,
    first_draw: u32, // in the list's draws
    // This phase's stretches in the plan.
    first_stretch: u32,
    stretches: u32,
}

// The triangles of one draw. All of a picture's are numbered in the order that hardware would draw them.
struct Stretch {
    first_triangle: u32,
    mesh_triangles: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
    kind: u32, // its run, and the bits TWO_SIDED and MIRRORED
}

// The stretches end in one that says only where they end.
@group(0) @binding(3) var<storage, read> plan: array<Stretch>;
@group(0) @binding(4) var<storage, read> indices: array<u32>;
@group(0) @binding(5) var<uniform> params: RasterParams;

struct Triangle {
    slot: u32,
    vertices: vec3u,
    kind: u32,
}

// Finds a triangle among the stretches from `first` to the last of this phase.
fn triangle_numbered(number: u32, first: u32) -> Triangle {
    var at = first;
    for (var count = params.first_stretch + params.stretches - first; count > 1u; count -= count / 2u) {
        at += select(0u, count / 2u, plan[at + count / 2u].first_triangle <= number);
    }
    let stretch = plan[at];
    let within = number - stretch.first_triangle;
    let instance = within / stretch.mesh_triangles;
    let index = stretch.first_index + 3u * (within - instance * stretch.mesh_triangles);
    let vertices = vec3u(indices[index], indices[index + 1u], indices[index + 2u]) + stretch.base_vertex;
    return Triangle(instancing_slot(stretch.first_instance + instance), vertices, stretch.kind);
}

// A pixel is two words, which one atomic maximum updates: its closeness, and the complement of its
// triangle's number. So of two at one depth the first drawn stays. Zero is the far plane, and nothing.
const ONE = 0x3f800000u;

fn closeness_of(depth: f32) -> u32 {
    let bits = u32(clamp(bitcast<i32>(depth), 0, i32(ONE)));
    return select(ONE - bits, bits, params.reversed != 0u);
}

fn depth_of(closeness: u32) -> f32 {
    return bitcast<f32>(select(ONE - closeness, closeness, params.reversed != 0u));
}
