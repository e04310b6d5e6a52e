// The cells that cast rays in this frame. Listing them first keeps all lanes of the tracing pass at work.

// The lists, in the order in which they are traced. Long paths go first, so that the pass does not wait for them at its end.
const MIRRORS = 0u; // a job for each of the cell's pixels
const TRAINERS = 1u; // as the mattes, but their first path may go on to teach the cache
const GLOSSES = 2u; // one job
const MATTES = 3u; // a job for each of the cell's rays
const LISTS = 4u;

struct Jobs {
    lengths: array<atomic<u32>, LISTS>,
    taken: atomic<u32>,
    cells: array<u32>, // each with its layer from bit LAYER_SHIFT on
}

const LAYER_SHIFT = 30u;

@group(BUFFER_GROUP) @binding(0) var<storage, read_write> jobs: Jobs;

const TRACERS_AT_A_TIME = 64u;

// The share of paths that go on from trusted patches too, to keep them up to date. A mirror shows patches one by one, and so needs more.
const TRAINING = 0.125;
const GLOSS_TRAINING = 0.25;

fn jobs_in_a_cell() -> vec4u {
    return vec4u(gather_view.stride * gather_view.stride, gather_view.rays, 1u, gather_view.rays);
}

fn is_matte(list: u32) -> bool {
    return (list & 1u) != 0u;
}

// A cell is in at most one list of matte paths, and for each layer in one of reflections. So each pair grows from the two ends of one array.
fn list_place(list: u32, index: u32) -> u32 {
    let cells = gather_view.cells.x * gather_view.cells.y;
    let ends = select(vec2u(cells, arrayLength(&jobs.cells)), vec2u(0u, cells), is_matte(list));
    return select(ends.x + index, ends.y - 1u - index, list >= GLOSSES);
}

// Below 1 for a matte path that is to teach the cache.
fn matte_training(cell: vec2u, ray: u32) -> f32 {
    return fraction(hash_at(cell, ~(hash(gather_view.age) + ray))) / TRAINING;
}
