struct Vertex {
    position: vec4f,
    normal: vec4f,
    tangent: vec4f,
}

// The first is the vertex of the mesh, the second has the origin, and the rest are results by slot.
@group(1) @binding(0) var<storage, read_write> vertices: array<Vertex>;

@compute @workgroup_size(1)
fn transform(@builtin(global_invocation_id) id: vec3u) {
    let instance = instancing_get(id.x);
    vertices[2u + id.x] = Vertex(
        vec4f(instancing_position(instance, vertices[0].position.xyz, vertices[1].position.xyz), 0.0),
        vec4f(instancing_normal(instance, vertices[0].normal.xyz), 0.0),
        instancing_tangent(instance, vertices[0].tangent),
    );
}
