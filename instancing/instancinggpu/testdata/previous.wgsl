@group(1) @binding(0) var<storage, read> stream: array<f32>;
@group(1) @binding(1) var<storage, read_write> instances: array<InstancingInstance>;
@group(1) @binding(2) var<storage, read_write> positions: array<vec4f>;

@compute @workgroup_size(64)
fn recall(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&instances) {
        instances[id.x] = instancing_previous(id.x);
    }
    if id.x < arrayLength(&positions) {
        let at = id.x * VERTEX_WORDS;
        positions[id.x] = vec4f(instancing_previous_vertex(id.x, vec3f(stream[at], stream[at + 1u], stream[at + 2u])), 0.0);
    }
}
