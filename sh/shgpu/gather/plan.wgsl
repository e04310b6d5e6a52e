// Lists the cells that cast rays, empties the reflections' samples, and sizes the tracing pass.

@group(1) @binding(0) var guides: texture_2d<u32>;
@group(1) @binding(1) var recalled: texture_2d<u32>;
@group(1) @binding(2) var specular_samples: texture_storage_2d<rg32uint, write>;

// The size of the tracing pass.
struct Launch { workgroups: array<atomic<u32>, 3>, jobs: atomic<u32> }

@group(BUFFER_GROUP) @binding(1) var<storage, read_write> launch: Launch;

// Up to this many jobs have an invocation each, or a large GPU would stand partly idle.
const FEWEST_TRACERS = 65536u;

var<workgroup> counts: array<atomic<u32>, LISTS>;
var<workgroup> starts: vec4u;

// All workgroups add to the same few words, and wait their turn at them. So they are large.
@compute @workgroup_size(8, 32)
fn plan(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane < LISTS {
        atomicStore(&counts[lane], 0u);
    }
    workgroupBarrier();
    var listed = vec4<bool>();
    if all(id.xy < gather_view.cells) {
        listed = lists_of(id.xy);
    }
    var ranks = vec4u();
    for (var list = 0u; list < LISTS; list++) {
        if listed[list] {
            ranks[list] = atomicAdd(&counts[list], 1u);
        }
    }
    workgroupBarrier();
    if lane == 0u {
        starts = reserve(vec4u(atomicLoad(&counts[0]), atomicLoad(&counts[1]), atomicLoad(&counts[2]), atomicLoad(&counts[3])));
    }
    workgroupBarrier();
    let indices = starts + ranks;
    for (var list = 0u; list < LISTS; list++) {
        if listed[list] {
            jobs.cells[list_place(list, indices[list])] = id.x | (id.y << 16u) | (gather_view.layer << LAYER_SHIFT);
        }
    }
}

fn lists_of(cell: vec2u) -> vec4<bool> {
    let own = gather_view.layer == 0u;
    let before = textureLoad(recalled, cell, 0);
    let resting = own & rests(cell, before);
    // The reflections of settled cells that may not rest, and the sparse ones, take turns with their neighbours.
    // The turns slip, or a cell would always trace the same pixels.
    let waiting = own & settled(before) & (((cell.x + cell.y + gather_view.age + gather_view.age / 4u) & 1u) == 0u);
    let present = textureLoad(guides, cell, 0).w != 0u;
    var mirror = false;
    var gloss = false;
    for (var turn = 0u; turn < select(0u, gather_view.stride * gather_view.stride, GLOSSY); turn++) {
        let pixel = pixel_in_turn(cell, turn);
        if all(pixel < gather_view.size) {
            let here = pixel_at(pixel);
            mirror |= here.reflects & is_mirror(here, gather_view.layer);
            gloss |= here.reflects & (turn == 0u) & !select(waiting, resting | (waiting & gloss_is_sparse(here)), gloss_may_rest(here));
            textureStore(specular_samples, pixel, vec4u());
        }
    }
    let matte = own & present & !resting;
    let trains = matte_training(cell, 0u) < 1.0;
    return vec4(mirror, matte & trains, gloss & !mirror, matte & !trains);
}

// Returns where a workgroup's cells start in each list.
fn reserve(cells: vec4u) -> vec4u {
    let added = dot(cells, jobs_in_a_cell());
    if added == 0u {
        return vec4u();
    }
    let all_jobs = atomicAdd(&launch.jobs, added) + added;
    let tracers = max((all_jobs + gather_view.fewest_jobs - 1u) / gather_view.fewest_jobs, min(all_jobs, FEWEST_TRACERS));
    atomicMax(&launch.workgroups[0], (tracers + TRACERS_AT_A_TIME - 1u) / TRACERS_AT_A_TIME);
    atomicStore(&launch.workgroups[1], 1u);
    atomicStore(&launch.workgroups[2], 1u);
    return vec4u(atomicAdd(&jobs.lengths[0], cells.x), atomicAdd(&jobs.lengths[1], cells.y), atomicAdd(&jobs.lengths[2], cells.z), atomicAdd(&jobs.lengths[3], cells.w));
}
