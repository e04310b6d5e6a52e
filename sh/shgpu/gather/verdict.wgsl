// The share of its samples that the cache may keep, from how much of the picture's light has changed.

@group(1) @binding(0) var memories: texture_2d<u32>;
@group(1) @binding(1) var verdict: texture_storage_2d<rgba32uint, write>;

const LOOKS = 8u;

var<workgroup> looks: array<vec2f, LOOKS * LOOKS>;

@compute @workgroup_size(LOOKS, LOOKS)
fn sum_up(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    looks[lane] = bitcast<vec4f>(textureLoad(memories, (2u * id.xy + 1u) * textureDimensions(memories) / (2u * LOOKS), 0)).yz;
    workgroupBarrier();
    if lane == 0u {
        var sums = vec2f(0.0, 1e-9);
        for (var i = 0u; i < LOOKS * LOOKS; i++) {
            sums += looks[i];
        }
        textureStore(verdict, vec2u(), vec4u(bitcast<u32>(1.0 - smoothstep(0.0, 0.25, sums.x / sums.y))));
    }
}
