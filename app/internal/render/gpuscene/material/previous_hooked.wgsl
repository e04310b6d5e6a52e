// How far the effects moved a vertex in the last frame. Compare hook_vertex.
fn hook_previous_offset(in: Vertex, now: Varyings, instance: InstancingInstance, position: vec3f) -> vec3f {
    let origin = instancing_position(instance, vec3f(), vec3f());
    var point = DecalPoint(origin, instancing_position(instance, position, origin), vec3f(), vec3f(), vec3f(), instance.layers);
    if SMOOTH {
        point.normal = instancing_normal(instance, in.normal.xyz);
    }
    var mesh = hook_mesh(now, 0.0);
    mesh.position = position;
    let slot = instancing_get(instancing_slot(in.instance_index)).data.x;
    if slot != INSTANCING_NONE {
        let data = instancing_previous_values(slot);
        mesh.tint = data[TINT];
        mesh.values = data[VALUES];
    }
    decal_set_mesh(mesh, instancing_axes(instance));
    return program_previous_offset(point);
}
