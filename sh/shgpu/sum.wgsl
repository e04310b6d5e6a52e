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

@compute @workgroup_size(32)
fn sum(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let probe = task.probe;
    if id.x >= batch.count || !task.wanted || probes[probe].weight == 0.0 {
        return;
    }
    var total: array<vec4f, 7>;
    for (var first = 0u; first < RAYS; first += BUNDLE) {
        let a = record_of(first, id.x);
        let b = record_of(first + 1u, id.x);
        total = array(
            total[0] + found[a], total[1] + found[a + 1u], total[2] + found[a + 2u], total[3] + found[a + 3u],
            total[4] + found[b], total[5] + found[b + 1u], total[6] + found[b + 2u],
        );
    }
    let subset = task.subset;
    history[probe * SUBSETS + subset] = total;
    let kept = select(work.notes[probe].subsets & ((1u << batch.subsets) - 1u), 0u, task.alone) | (1u << subset);
    work.notes[probe].subsets = kept;

    var mean: array<vec4f, 7>;
    let share = 1.0 / f32(RAYS * countOneBits(kept));
    for (var s = 0u; s < SUBSETS; s++) {
        if ((kept >> s) & 1u) != 0u {
            let h = history[probe * SUBSETS + s];
            mean = array(
                mean[0] + h[0] * share, mean[1] + h[1] * share, mean[2] + h[2] * share, mean[3] + h[3] * share,
                mean[4] + h[4] * share, mean[5] + h[5] * share, mean[6] + h[6] * share,
            );
        }
    }
    let before = probes[probe].light[0].xyz;
    probes[probe].light = pack(sh_windowed(sh_unpack(mean)), mean[6].w);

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
