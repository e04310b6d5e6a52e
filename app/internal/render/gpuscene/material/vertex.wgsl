struct Vertex {
    @builtin(instance_index) instance_index: u32,
    @builtin(vertex_index) vertex_index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
}

const OUT_OF_SIGHT = vec4f(2.0, 2.0, 2.0, 1.0);

// The columns of an instance's data.
const TINT = 0;
const VALUES = 1;

fn instance_data(instance: InstancingInstance) -> mat3x4f {
    if instance.data.x == INSTANCING_NONE {
        return mat3x4f(vec4f(1.0), vec4f(), vec4f());
    }
    return instancing_values(instance.data.x);
}

fn material_vertex(in: Vertex, origin: vec3f, clip_from_relative: mat4x4f) -> Varyings {
    var out: Varyings;
    let slot = instancing_slot(in.instance_index);
    let instance = instancing_get(slot);
    out.relative = instancing_position(instance, in.position, origin);
    if SMOOTH {
        out.normal = instancing_normal(instance, in.normal.xyz);
    }
    if HAS_TANGENTS {
        out.tangent = instancing_tangent(instance, in.tangent);
    }
    out.uvs = in.uvs;
    out.color = in.color;
    out.tint = instance_data(instance)[TINT];
    out = hook_vertex(out, instance, in.position);
    out.clip = select(clip_from_relative * vec4f(out.relative, 1.0), OUT_OF_SIGHT, slot == INSTANCING_NONE);
    return out;
}
