fn raster_clip(in: Vertex, out: Varyings, clip_from_relative: mat4x4f) -> vec4f {
    return slid(instancing_get(in.instance_index), out.relative, in.normal, clip_from_relative);
}

fn raster_test(in: Varyings, front_facing: bool) {
    cut_holes(in, front_facing);
}
