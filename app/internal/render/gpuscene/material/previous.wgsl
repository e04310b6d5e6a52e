// The step from where a vertex is to where it was in the last frame. `now` is what material_vertex made of it.
fn material_moved_by(in: Vertex, now: Varyings, origin: vec3f) -> vec3f {
    let instance = instancing_previous(instancing_slot(in.instance_index));
    let position = instancing_previous_vertex(in.vertex_index, in.position);
    return instancing_position(instance, position, origin) + hook_previous_offset(in, now, instance, position) - now.relative;
}
