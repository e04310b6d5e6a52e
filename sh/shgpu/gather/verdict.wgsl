// The share of its samples that the cache may keep, from how much of the picture's light has changed.

@group(1) @binding(0) var memories: texture_2d<u32>;
@group(1) @binding(1) var verdict: texture_storage_2d<rgba32uint, write>;

const LOOKS = 8u;

@compute @workgroup_size(1)
fn sum_up() {
    var sums = vec2f(0.0, 1e-9);
    for (var i = 0u; i < LOOKS * LOOKS; i++) {
        let tile = (2u * vec2u(i % LOOKS, i / LOOKS) + 1u) * textureDimensions(memories) / (2u * LOOKS);
        sums += bitcast<vec4f>(textureLoad(memories, tile, 0)).yz;
    }
    textureStore(verdict, vec2u(), vec4u(bitcast<u32>(1.0 - smoothstep(0.0, 0.25, sums.x / sums.y))));
}
