// What takes the place of hooked.wgsl where no decal can change the material.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) relative: vec3f, // the position, less the origin given to material_vertex
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) moved_by: vec3f, // from the position to the last frame's, in the passes that ask
    @location(6) @interpolate(flat) tint: vec4f,
}

fn hook_plus(a: Varyings, b: Varyings, times: f32) -> Varyings {
    return a;
}

fn hook_vertex(out: Varyings, instance: InstancingInstance, position: vec3f) -> Varyings {
    return out;
}

fn hook_surface(in: Varyings, front_facing: bool, to_eye: vec3f, before: Surface) -> Surface {
    return before;
}

// Only hooked.wgsl knows them.
fn material_layers(in: Varyings) -> u32 {
    return 0u;
}
