// Ends the cache's frame: each patch takes in its new samples, and forgets some of the old.

@group(1) @binding(0) var verdict: texture_2d<u32>;

// The share of its samples that a patch keeps in each frame, while the light is steady.
const KEPT = 0.93;
const KEPT_MOVING = 0.75;
// The noise that a new patch is taken to have, and the most that one frame can show.
const FIRST_NOISE = 16.0;
const MOST_NOISE = 1000.0;
// A patch with fewer samples than this has not been met for long, and frees its slot.
const FORGOTTEN = 0.25;

@compute @workgroup_size(BINS)
fn learn(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    // The cache has far more slots than the histograms have rows.
    if group.x < arrayLength(&histograms) / BINS_ACROSS {
        learn_histogram(id.x / BINS_ACROSS, id.x % BINS);
    }
    let key = atomicLoad(&cache_keys[id.x]);
    if key == 0u {
        return;
    }
    let sums = &cache_sums[id.x];
    let units = vec3f(vec3u(atomicExchange(&(*sums).color[0], 0u), atomicExchange(&(*sums).color[1], 0u), atomicExchange(&(*sums).color[2], 0u)));
    let count = f32(atomicExchange(&(*sums).count, 0u));
    let peak = bitcast<f32>(atomicExchange(&(*sums).peak, 0u));
    var light = cache_light[id.x];
    light.w *= select(KEPT, KEPT_MOVING, (key & USE_BITS) == WIDE_MOVING);
    if peak * count > 4e9 * (*sums).unit {
        light.w = 0.0; // the sums may have overflowed, so all that is learnt is their unit
    } else if count > 0.0 {
        let old = gather_luminance(light.rgb);
        let latest = gather_luminance(units) * (*sums).unit / count;
        let change = (latest - old) / max(0.5 * (latest + old), 1e-37);
        (*sums).noise = select(FIRST_NOISE, mix((*sums).noise, clamp(count * change * change, 0.01, MOST_NOISE), 0.1), (*sums).noise > 0.0);
        light = vec4f((light.rgb * light.w + units * (*sums).unit) / (light.w + count), light.w + count);
    }
    // After a change this frame's samples are stale too, as their paths ended in the cache.
    light.w *= bitcast<f32>(textureLoad(verdict, vec2u(), 0).x);
    if (count == 0.0) & (light.w < FORGOTTEN) {
        atomicStore(&cache_keys[id.x], 0u);
        light = vec4f();
        (*sums).unit = 0.0;
        (*sums).noise = 0.0;
    } else {
        // Rare bright samples must fit too, so the unit falls only slowly.
        (*sums).unit = max(max(largest(light.rgb) / 256.0, peak * max(count, 64.0) / 4e6), 0.8 * (*sums).unit);
    }
    cache_light[id.x] = light;
}
