// What all the kernels that update probes share. Positions are relative to batch.origin.
struct Batch {
    unused: vec4u,
    origin: vec3f,
    first: u32,
    count: u32,
    epoch: u32,   // counts changes
    restart: u32, // counts those after which nothing of the old light need be kept
    boxes: u32,
    listed: u32, // 1 if its probes are those of `entries`, and not a row from the first
    begins: u32, // 1 if a sweep does
    subsets: u32, // how many of the SUBSETS are in use
    tolerance: f32,
    idle_sweeps: u32, // after one that changed little
    // The low and the high corner of each box in which geometry has changed.
    corners: array<vec4f, MAX_CORNERS>,
}

// What is known of a probe beside its light.
struct Note {
    offset: vec3f,  // where the survey is trying it
    rounds: u32,    // that the survey has left
    clearance: f32, // to the nearest surface
    subsets: u32,   // a bit for each that is in its history
}

struct Progress {
    epoch: u32,
    restart: u32,
    phase: u32,
    sweeps: u32, // in this phase
    subset: u32,
    idle: u32, // sweeps that relight nothing, counting this one
    last: f32, // the last sweep's change, or the sum of this cycle's
    change: atomic<u32>,
    changed: atomic<u32>, // the sum of their weights
}

struct Work {
    progress: Progress,
    notes: array<Note>,
}

@group(1) @binding(0) var<uniform> batch: Batch;
@group(1) @binding(1) var<storage, read_write> work: Work;
// What each ray found, for the kernel that follows.
@group(1) @binding(2) var<storage, read_write> found: array<vec4f>;
// A probe's number, and above TURN_SHIFT its turn if it is young.
@group(1) @binding(3) var<storage, read> entries: array<u32>;

const SIGHT_RAYS = SH_SIGHT_SIDE * SH_SIGHT_SIDE;
const FAR = 1e30;

// What the batch does with one of its probes.
struct Task {
    probe: u32,
    wanted: bool,
    young: bool,
    subset: u32,
    alone: bool, // the subset takes the place of all the probe's history
}

// A young probe, which has just come into a cascade, bounces and refines by its own count of turns.
fn task_of(slot: u32) -> Task {
    var entry = batch.first + slot;
    if batch.listed != 0u {
        entry = entries[slot];
    }
    let turn = entry >> TURN_SHIFT;
    if turn == 0u {
        return Task(entry, work.progress.phase != RESTING && work.progress.idle == 0u, false, work.progress.subset, work.progress.phase == BOUNCING);
    }
    return Task(entry - (turn << TURN_SHIFT), true, true, (max(turn, YOUNG_BOUNCES) - YOUNG_BOUNCES) % batch.subsets, (turn <= YOUNG_BOUNCES));
}

// A probe's survey waits for as long as its light does.
fn is_surveyed(slot: u32) -> bool {
    let task = task_of(slot);
    return work.notes[task.probe].rounds != 0u && (task.young || work.progress.idle == 0u);
}

// Returns the number of grids for a probe of a cascade that is not in use.
fn grid_index(probe: u32) -> u32 {
    var index = 0u;
    for (; index < sh_grids.count; index++) {
        let counts = sh_grids.list[index].counts;
        if probe - sh_grids.list[index].first < counts.x * counts.y * counts.z {
            break;
        }
    }
    return index;
}

fn grid_of(probe: u32) -> ShGrid {
    return sh_grids.list[grid_index(probe)];
}

fn cell_of(grid: ShGrid, probe: u32) -> vec3u {
    let i = probe - grid.first;
    return (vec3u(i, i / grid.counts.x, i / (grid.counts.x * grid.counts.y)) + grid.counts - grid.shift) % grid.counts;
}

fn probe_position(grid: ShGrid, probe: u32, offset: vec3f) -> vec3f {
    return (grid.corner - batch.origin) + grid.axes * (vec3f(cell_of(grid, probe)) * grid.spacing + offset);
}

// Along the grid's axes. The outer texels lie on the map's edges, so that reading it never wraps.
fn sight_direction(texel: u32) -> vec3f {
    let flat = vec2f(vec2u(texel % SH_SIGHT_SIDE, texel / SH_SIGHT_SIDE)) * (2.0 / f32(SH_SIGHT_SIDE - 1u)) - 1.0;
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    return normalize(vec3f(flat - sign(flat) * max(-z, 0.0), z));
}
