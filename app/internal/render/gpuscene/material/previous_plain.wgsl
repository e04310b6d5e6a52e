fn hook_previous_offset(instance: InstancingInstance, position: vec3f, normal: vec3f) -> vec3f {
    return vec3f();
}
