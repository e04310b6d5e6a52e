// Turns a probe's rays into light. It keeps the last result of each subset of its rays, and its light
// is their mean: so it follows a change smoothly, and is exactly still once the scene is.
@group(0) @binding(3) var<storage, read_write> history: array<array<vec4f, 7>>;

const CHANGE_STEPS = 65535.0;

@compute @workgroup_size(32)
fn sum(@builtin(global_invocation_id) id: vec3u) {
    let probe = batch.first + id.x;
    if id.x >= batch.count || work.progress.phase == RESTING || probes[probe].weight == 0.0 {
        return;
    }
    var c: ShCoefficients;
    var sun = 0.0;
    for (var i = 0u; i < RAYS; i++) {
        let at = 4u * (i * batch.count + id.x);
        sun += found[at].w;
        c = sh_add(c, sh_add(sh_project(found[at].xyz, found[at + 1u].xyz, 1.0), sh_project(found[at + 2u].xyz, found[at + 3u].xyz, 1.0)));
    }
    let subset = work.progress.subset;
    history[probe * SUBSETS + subset] = pack(sh_irradiance(c), sun);
    let kept = select(work.notes[probe].subsets, 0u, work.progress.phase == BOUNCING) | (1u << subset);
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
    if any(level > vec3f()) {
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
