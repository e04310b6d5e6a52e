struct Vertex {
    @builtin(instance_index) instance_index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) relative: vec3f, // the position, less the origin given to material_vertex
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
}

fn material_vertex(in: Vertex, origin: vec3f, clip_from_relative: mat4x4f) -> Varyings {
    var out: Varyings;
    let slot = instancing_slot(in.instance_index);
    let instance = instancing_get(slot);
    out.relative = instancing_position(instance, in.position, origin);
    out.clip = select(clip_from_relative * vec4f(out.relative, 1.0), vec4f(2.0, 2.0, 2.0, 1.0), slot == INSTANCING_NONE);
    if SMOOTH {
        out.normal = instancing_normal(instance, in.normal.xyz);
    }
    if HAS_TANGENTS {
        out.tangent = instancing_tangent(instance, in.tangent);
    }
    out.uvs = in.uvs;
    out.color = in.color;
    return out;
}
