// What takes the place of hooked.wgsl where no decal can change the material.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) relative: vec3f, // the position, less the origin given to material_vertex
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
}

fn hook_vertex(out: Varyings, instance: InstancingInstance, position: vec3f) -> Varyings {
    return out;
}

fn hook_surface(in: Varyings, front_facing: bool, to_eye: vec3f, before: Surface) -> Surface {
    return before;
}
