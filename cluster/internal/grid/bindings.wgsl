// What every pass binds.

struct Element {
    centre: vec3f,
    radius: f32,
    axis_x: vec3f, // or a light's direction
    tag: u32,      // the kind plus one; zero is absent
    axis_y: vec3f,
    cos_angle: f32,
    axis_z: vec3f,
    sin_angle: f32,
}

// What cull learns of the elements in view.
struct Measures {
    kinds: array<atomic<u32>, 4>,
    // The bits of distances beyond the near plane. Those of nearest are inverted, so both start at zero.
    nearest: atomic<u32>,
    farthest: atomic<u32>,
    exponents: atomic<u32>, // the sum of the float exponents of the elements' sizes
}

struct Tally {
    // Read back after each frame.
    kinds: array<atomic<u32>, 4>, // elements in view
    visible: u32,
    pages_wanted: atomic<u32>,
    capacity: u32,
    // Plan leaves them at zero, so no frame has to clear them.
    measures: Measures,
}

@group(0) @binding(0) var<uniform> cluster_grid: ClusterGrid;
@group(0) @binding(1) var<storage, read_write> cluster_words: array<u32>;
@group(0) @binding(2) var<storage, read> elements: array<Element>;
@group(0) @binding(3) var<storage, read_write> tally: Tally;
// For each batch, how many of its elements are in view; after plan, how many before it are.
@group(0) @binding(4) var<storage, read_write> starts: array<u32>;
// For each batch, the indices of its elements in view, ascending.
@group(0) @binding(5) var<storage, read_write> survivors: array<u32>;

const BATCH_PAGES = BATCH / CLUSTER_PAGE_ENTRIES;
// For a page of a list: a byte for each of its block's coordinates, and one for how many entries it has.
const OWNER_PLANE = CLUSTER_PLANES - 1u;

fn batch_count() -> u32 {
    return (cluster_grid.elements + BATCH - 1u) / BATCH;
}

// The part of total things that falls to one of several lanes, as a first and an end.
fn share_of(total: u32, lane: u32, lanes: u32) -> vec2u {
    let each = ((total + lanes - 1u) / lanes) | 1u; // an odd stride spreads the lanes over memory banks
    return min(vec2u(lane, lane + 1u) * each, vec2u(total));
}
