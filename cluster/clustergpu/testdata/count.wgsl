// Counts the lights in each pixel's cell, 10 m ahead.

@vertex
fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(i & 1u, i >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn count(@builtin(position) pixel: vec4f) -> @location(0) u32 {
    var lights = 0u;
    var it = cluster_begin_lights(cluster_cell(pixel.xy, 10.0));
    while cluster_next(&it) {
        lights++;
    }
    return lights;
}
