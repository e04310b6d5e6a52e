// Ends the cache's frame: each patch takes in its new samples, and forgets some of the old.

@group(1) @binding(0) var verdict: texture_2d<u32>;

// The share of its samples that a patch keeps in each frame, while the light is steady.
const KEPT = 0.93;
// A patch with fewer samples than this has not been met for long, and frees its slot.
const FORGOTTEN = 0.25;

@compute @workgroup_size(64)
fn learn(@builtin(global_invocation_id) id: vec3u) {
    if atomicLoad(&cache_keys[id.x]) == 0u {
        return;
    }
    let sums = &cache_sums[id.x];
    let units = vec3f(vec3u(atomicExchange(&(*sums).color[0], 0u), atomicExchange(&(*sums).color[1], 0u), atomicExchange(&(*sums).color[2], 0u)));
    let count = f32(atomicExchange(&(*sums).count, 0u));
    let peak = bitcast<f32>(atomicExchange(&(*sums).peak, 0u));
    var light = cache_light[id.x];
    light.w *= KEPT;
    if peak * count > 4e9 * (*sums).unit {
        light.w = 0.0; // the sums may have overflowed, so all that is learnt is their unit
    } else if count > 0.0 {
        light = vec4f((light.rgb * light.w + units * (*sums).unit) / (light.w + count), light.w + count);
    }
    // After a change this frame's samples are stale too, as their paths ended in the cache.
    light.w *= bitcast<f32>(textureLoad(verdict, vec2u(), 0).x);
    if (count == 0.0) & (light.w < FORGOTTEN) {
        atomicStore(&cache_keys[id.x], 0u);
        light = vec4f();
        (*sums).unit = 0.0;
    } else {
        // Rare bright samples must fit too, so the unit falls only slowly.
        (*sums).unit = max(max(largest(light.rgb) / 256.0, peak * max(count, 64.0) / 4e6), 0.8 * (*sums).unit);
    }
    cache_light[id.x] = light;
}
