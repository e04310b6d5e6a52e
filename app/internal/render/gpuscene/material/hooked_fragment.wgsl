// What hooked.wgsl needs of its stage. Compare hooked_compute.wgsl.

fn rest_steps(in: Varyings) -> mat2x3f {
    return mat2x3f(dpdx(in.rest), dpdy(in.rest));
}

fn mesh_uv_steps(in: Varyings) -> mat2x2f {
    return mat2x2f(dpdx(in.uvs.xy), dpdy(in.uvs.xy));
}
