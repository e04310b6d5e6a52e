// The layout of cluster_words, which the passes write and the host's shaders read:
//
//   slicing   how distances map to slices
//   headers   for each block, its first page and the one after its last
//   planes    CLUSTER_PLANES rows of one word a page; bit i speaks of the page's entry i
//   entries   32 element indices a page
//
// The first pages list the elements in view, and their first 64 planes mark who is in each slab.
// The rest list the elements near one block, and their first 64 planes mark who is in each cell.

const CLUSTER_POINT_LIGHT = 0u;
const CLUSTER_SPOT_LIGHT = 1u;
const CLUSTER_REFLECTION_PROBE = 2u;
const CLUSTER_PROBE_GRID = 3u;
const CLUSTER_ANY_LIGHT = 4u;

// Grid space is view space mirrored so that x and y grow with the pixel's, and z is the distance ahead.
struct ClusterGrid {
    unused: vec4u,
    grid_from_world: mat4x4f,
    // At distance z, pixel p sees origin + p * origin_per_pixel + z * (slope + p * slope_per_pixel).
    origin: vec2f,
    origin_per_pixel: vec2f,
    slope: vec2f,
    slope_per_pixel: vec2f,
    size: vec2f,
    near: f32,
    far: f32,
    blocks: vec3u,
    tile_pixels: f32,
    elements: u32,
    bypass: u32,
    pages: u32,
    first_plane: u32,
}

// Slice 0 ends at start. From there slices thicken geometrically, and the last runs to the far plane.
struct ClusterSlicing {
    start: f32,
    per_metre: f32,
    per_octave: f32,
}

fn cluster_slicing() -> ClusterSlicing {
    let words = bitcast<vec3f>(vec3u(cluster_words[0], cluster_words[1], cluster_words[2]));
    return ClusterSlicing(words.x, words.y, words.z);
}

fn cluster_slices() -> u32 {
    return cluster_grid.blocks.z * CLUSTER_BLOCK_SIDE;
}

fn cluster_slice_at(view_distance: f32) -> u32 {
    let slicing = cluster_slicing();
    let stretch = clamp(1.0 + (view_distance - slicing.start) * slicing.per_metre, 1e-9, 1e30);
    return u32(clamp(1.0 + log2(stretch) * slicing.per_octave, 0.0, f32(cluster_slices() - 1u)));
}

// The distance at which a slice, or a fraction of one, begins.
fn cluster_slice_start(slice: f32) -> f32 {
    let slicing = cluster_slicing();
    return slicing.start + (exp2((slice - 1.0) / slicing.per_octave) - 1.0) / slicing.per_metre;
}

fn cluster_block_header(block: vec3u) -> u32 {
    return CLUSTER_SLICING_WORDS + 2u * (block.x + cluster_grid.blocks.x * (block.y + cluster_grid.blocks.y * block.z));
}

// A slab is a column, a row or a layer of blocks. These are the three that meet in one block.
fn cluster_slab_planes(block: vec3u) -> vec3u {
    return block + vec3u(0u, cluster_grid.blocks.x, cluster_grid.blocks.x + cluster_grid.blocks.y);
}

fn cluster_cell_plane(cell_in_block: vec3u) -> u32 {
    return cell_in_block.x + CLUSTER_BLOCK_SIDE * (cell_in_block.y + CLUSTER_BLOCK_SIDE * cell_in_block.z);
}

fn cluster_plane(plane: u32) -> u32 {
    return cluster_grid.first_plane + plane * cluster_grid.pages;
}

fn cluster_entry(page: u32, entry: u32) -> u32 {
    return cluster_plane(CLUSTER_PLANES) + page * CLUSTER_PAGE_ENTRIES + entry;
}

fn cluster_pages_for(entries: u32) -> u32 {
    return (entries + CLUSTER_PAGE_ENTRIES - 1u) / CLUSTER_PAGE_ENTRIES;
}
