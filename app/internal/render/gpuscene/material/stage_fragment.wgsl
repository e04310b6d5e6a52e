// What a material needs of its stage. A step is the change to the next pixel on the right, and below.
// Compare stage_compute.wgsl.

fn map_sample(image: texture_2d<f32>, filtering: sampler, map: u32, uvs: vec4f) -> vec4f {
    return textureSampleBias(image, filtering, map_uv(map, uvs), map_bias(image, uv_steps(map, uvs)));
}

fn uv_steps(map: u32, uvs: vec4f) -> mat2x2f {
    let uv = map_uv(map, uvs);
    return mat2x2f(dpdx(uv), dpdy(uv));
}

// Those of all four pixels of a two by two.
fn coarse_uv_steps(map: u32, uvs: vec4f) -> mat2x2f {
    let uv = map_uv(map, uvs);
    return mat2x2f(dpdxCoarse(uv), dpdyCoarse(uv));
}

fn position_steps(in: Varyings) -> mat2x3f {
    return mat2x3f(dpdx(in.relative), dpdy(in.relative));
}

fn normal_steps(in: Varyings, front_facing: bool, normal: vec3f) -> mat2x3f {
    return mat2x3f(dpdx(normal), dpdy(normal));
}

fn material_mask(color: vec4f) {
    if MASKED && color.a < material.alpha_cutoff {
        discard;
    }
}
