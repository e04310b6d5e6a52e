// Reads the streams in a compute stage, as Layouts has the hardware read them.

struct Basis {
    normal_xy: u32,
    normal_zw: u32,
    tangent: u32,
}

struct Paint {
    uvs: array<vec2f, 2>,
    color: vec2u,
}

@group(GEOMETRY_GROUP) @binding(GEOMETRY_BINDING) var<storage, read> positions: array<array<f32, 3>>;
@group(GEOMETRY_GROUP) @binding(GEOMETRY_BINDING + 1u) var<storage, read> bases: array<Basis>;
@group(GEOMETRY_GROUP) @binding(GEOMETRY_BINDING + 2u) var<storage, read> paints: array<Paint>;

fn fetch_vertex(instance_index: u32, vertex: u32) -> Vertex {
    let position = positions[vertex];
    let basis = bases[vertex];
    let paint = paints[vertex];
    return Vertex(
        instance_index,
        vertex,
        vec3f(position[0], position[1], position[2]),
        vec4f(unpack2x16snorm(basis.normal_xy), unpack2x16snorm(basis.normal_zw)),
        unpack4x8snorm(basis.tangent),
        vec4f(paint.uvs[0], paint.uvs[1]),
        vec4f(unpack2x16unorm(paint.color.x), unpack2x16unorm(paint.color.y)),
    );
}
