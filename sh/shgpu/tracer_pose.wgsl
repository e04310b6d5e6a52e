// Reads the host's vertices, for trace.PoseShader.

@group(0) @binding(3) var<storage> positions: array<f32>;
@group(0) @binding(4) var<storage> normals: array<u32>;

fn trace_vertex_position(vertex: u32) -> vec3f {
    let at = POSITION_OFFSET + vertex * POSITION_STRIDE;
    return vec3f(positions[at], positions[at + 1u], positions[at + 2u]);
}

fn trace_vertex_normal(vertex: u32) -> vec3f {
    let at = NORMAL_OFFSET + vertex * NORMAL_STRIDE;
    if SHORT_NORMALS {
        return vec3f(unpack2x16snorm(normals[at]), unpack2x16snorm(normals[at + 1u]).x);
    }
    return bitcast<vec3f>(vec3u(normals[at], normals[at + 1u], normals[at + 2u]));
}
