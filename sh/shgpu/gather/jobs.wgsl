// The cells that cast rays in this frame. Listing them first keeps all lanes of the tracing pass at work.

// The lists, in the order in which they are traced. Long paths go first, so that the pass does not wait for them at its end.
// The first is of mirrors, with a job for each of the cell's pixels.
const GLOSSES = 1u; // one job
const MATTES = 2u; // a job for each of the cell's rays
const LISTS = 3u;

struct Jobs {
    lengths: array<atomic<u32>, LISTS>,
    taken: atomic<u32>,
    cells: array<u32>,
}

@group(BUFFER_GROUP) @binding(0) var<storage, read_write> jobs: Jobs;

const TRACERS_AT_A_TIME = 64u;

fn jobs_in_a_cell() -> vec3u {
    return vec3u(gather_view.stride * gather_view.stride, 1u, gather_view.rays);
}

// No cell is in both of the first two lists, so they grow from the two ends of one array.
fn list_place(list: u32, index: u32) -> u32 {
    let cells = gather_view.cells.x * gather_view.cells.y;
    return select(select(index, cells - 1u - index, list == GLOSSES), cells + index, list == MATTES);
}
