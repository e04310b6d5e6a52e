// Turns a probe's rays into light. It keeps the last result of each subset of its rays, and its light
// is their mean: so it follows a change smoothly, and is exactly still once the scene is.
@group(0) @binding(3) var<storage, read_write> history: array<array<vec4f, 7>>;

const CHANGE_STEPS = 65535.0;

// Where a ray's record starts in `found`.
fn record_of(ray: u32, slot: u32) -> u32 {
    return 4u * (ray * batch.count + slot);
}

// Adds up a bundle of a probe's rays, into the records of its first two. One thread for all of a
// probe's rays would leave most of a GPU waiting.
@compute @workgroup_size(32)
fn bundle(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    if id.x >= batch.count || !task.wanted || probes[task.probe].weight == 0.0 {
        return;
    }
    let first = id.y * BUNDLE;
    var c: ShCoefficients;
    var sun = 0.0;
    for (var i = first; i < first + BUNDLE; i++) {
        let at = record_of(i, id.x);
        sun += found[at + 2u].w;
        c = sh_add(c, sh_add(sh_project(found[at].xyz, found[at + 1u].xyz, 1.0), sh_project(found[at + 2u].xyz, found[at + 3u].xyz, 1.0)));
    }
    let packed = pack(sh_irradiance(c), sun);
    let a = record_of(first, id.x);
    let b = record_of(first + 1u, id.x);
    found[a] = packed[0];
    found[a + 1u] = packed[1];
    found[a + 2u] = packed[2];
    found[a + 3u] = packed[3];
    found[b] = packed[4];
    found[b + 1u] = packed[5];
    found[b + 2u] = packed[6];
}

var<workgroup> sharpnesses: array<array<f32, 3>, 32>;

// Deringing searches for long, so each of a probe's channels has a thread.
@compute @workgroup_size(32, 3)
fn sum(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let task = task_of(min(id.x, batch.count - 1u));
    let lit = id.x < batch.count && task.wanted && probes[task.probe].weight != 0.0;
    let kept = select(work.notes[task.probe].subsets & ((1u << batch.subsets) - 1u), 0u, task.alone) | (1u << task.subset);
    var total: array<vec4f, 7>;
    var mean: array<vec4f, 7>;
    if lit {
        total = sum_of_bundles(id.x);
        mean = mean_with(total, task, kept);
        sharpnesses[local.x][local.y] = sh_channel_sharpness(sh_unpack(mean), local.y);
    }
    workgroupBarrier();
    storageBarrier();
    if lit && local.y == 0u {
        history[task.probe * SUBSETS + task.subset] = total;
        work.notes[task.probe].subsets = kept;
        relight(task, mean, min(sharpnesses[local.x][0], min(sharpnesses[local.x][1], sharpnesses[local.x][2])));
    }
}

fn sum_of_bundles(slot: u32) -> array<vec4f, 7> {
    var total: array<vec4f, 7>;
    for (var first = 0u; first < RAYS; first += BUNDLE) {
        let a = record_of(first, slot);
        let b = record_of(first + 1u, slot);
        total = array(
            total[0] + found[a], total[1] + found[a + 1u], total[2] + found[a + 2u], total[3] + found[a + 3u],
            total[4] + found[b], total[5] + found[b + 1u], total[6] + found[b + 2u],
        );
    }
    return total;
}

// The mean of the subsets that are kept, with a new total for the task's.
fn mean_with(total: array<vec4f, 7>, task: Task, kept: u32) -> array<vec4f, 7> {
    var mean: array<vec4f, 7>;
    let share = 1.0 / f32(RAYS * countOneBits(kept));
    for (var left = kept; left != 0u; left &= left - 1u) {
        var h = total;
        if firstTrailingBit(left) != task.subset {
            h = history[task.probe * SUBSETS + firstTrailingBit(left)];
        }
        mean = array(
            mean[0] + h[0] * share, mean[1] + h[1] * share, mean[2] + h[2] * share, mean[3] + h[3] * share,
            mean[4] + h[4] * share, mean[5] + h[5] * share, mean[6] + h[6] * share,
        );
    }
    return mean;
}

fn relight(task: Task, mean: array<vec4f, 7>, sharpness: f32) {
    let before = probes[task.probe].light[0].xyz;
    probes[task.probe].light = pack(sh_blurred(sh_unpack(mean), sharpness), mean[6].w);

    // Each channel against the brightest, so that a dark room counts as much as a bright one.
    let moved = abs(mean[0].xyz - before);
    let level = max(mean[0].xyz, before);
    if any(level > vec3f()) && !task.young {
        // Weighted, so that probes which were done at once, such as those outdoors, do not hide the rest.
        let change = max(moved.x, max(moved.y, moved.z)) / max(level.x, max(level.y, level.z));
        atomicAdd(&work.progress.change, u32(CHANGE_STEPS * change * sqrt(change) + 0.5));
        atomicAdd(&work.progress.changed, u32(CHANGE_STEPS * sqrt(change) + 0.5));
    }
}

fn pack(c: ShCoefficients, sun: f32) -> array<vec4f, 7> {
    return array(
        vec4f(c[0], c[1].x), vec4f(c[1].yz, c[2].xy), vec4f(c[2].z, c[3]),
        vec4f(c[4], c[5].x), vec4f(c[5].yz, c[6].xy), vec4f(c[6].z, c[7]), vec4f(c[8], sun),
    );
}
