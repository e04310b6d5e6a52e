fn hook_previous_offset(in: Vertex, now: Varyings, instance: InstancingInstance, position: vec3f) -> vec3f {
    return vec3f();
}
