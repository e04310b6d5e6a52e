@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var finer: texture_cube<f32>;

// Four bilinear taps make the kernel 1 3 3 1 each way. A plain box would show as squares round a sun.
@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    let centre = texel_point(id);
    let axes = face_axes(id.z);
    var sum = vec4f();
    var total = 0.0;
    for (var i = 0u; i < 4u; i++) {
        let offset = (vec2f(vec2u(i & 1u, i >> 1u)) - 0.5) * 0.75 * texel_width();
        let point = centre + axes * vec3f(offset, 0.0);
        let weight = solid_angle_density(point);
        sum += textureSampleLevel(finer, linear, point, 0.0) * weight;
        total += weight;
    }
    store(id, sum / total);
}
