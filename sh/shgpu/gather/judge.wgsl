// Finds where the light has changed by more than its noise, and so how many frames each tile may remember. A texel has
// those, the change, whether there is any light, and one frame's noise over the light of the tiles around.

@group(1) @binding(0) var tallies: texture_2d<u32>;
@group(1) @binding(1) var memories: texture_storage_2d<rgba32uint, write>;

// Near things that move, fewer frames than this would be too noisy.
const FEWEST_NEAR_MOVERS = 7.0;

@compute @workgroup_size(8, 8)
fn judge(@builtin(global_invocation_id) id: vec3u) {
    let tiles = textureDimensions(tallies);
    if any(id.xy >= tiles) {
        return;
    }
    var sums = vec3f();
    var movers = 0.0;
    for (var i = 0u; i < 25u; i++) {
        let step = vec2u(i % 5u, i / 5u) - 2u;
        if all(id.xy + step < tiles) {
            let tally = bitcast<vec4f>(textureLoad(tallies, id.xy + step, 0));
            sums += tally.xyz;
            movers += select(0.0, tally.w / 9.0, all(step + 1u <= vec2u(2u)));
        }
    }
    let difference = abs(sums.x - sums.y);
    let change = difference / max(max(sums.x, sums.y), 1e-37) * saturate(0.5 * (difference / max(sqrt(sums.z), 1e-37) - 3.0));
    let frames = min(max(0.4 / max(change * change, 1e-3) - 1.0, 0.0), max(MOST_FRAMES / (1.0 + 40.0 * movers), FEWEST_NEAR_MOVERS));
    textureStore(memories, id.xy, bitcast<vec4u>(vec4f(frames, change, f32(sums.x + sums.y > 0.0), sqrt(sums.z) / max(sums.y, 1e-37))));
}
