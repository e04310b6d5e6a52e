// Takes the place of hooked_fragment.wgsl.

fn rest_steps(in: Varyings) -> mat2x3f {
    return mat2x3f(step_right.rest, step_down.rest);
}

fn mesh_uv_steps(in: Varyings) -> mat2x2f {
    return mat2x2f(step_right.uvs.xy, step_down.uvs.xy);
}
