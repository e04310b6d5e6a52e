// How far the effects moved a vertex in the last frame. Compare hook_vertex.
fn hook_previous_offset(instance: InstancingInstance, position: vec3f, normal: vec3f) -> vec3f {
    let origin = instancing_position(instance, vec3f(), vec3f());
    var point = DecalPoint(origin, instancing_position(instance, position, origin), vec3f(), vec3f(), vec3f(), instance.layers);
    if SMOOTH {
        point.normal = instancing_normal(instance, normal);
    }
    return program_previous_offset(point);
}
