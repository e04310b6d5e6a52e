// Cuts holes in the visibility buffer, as hardware.wgsl does in the G-buffer.

fn raster_clip(in: Vertex, out: Varyings, clip_from_relative: mat4x4f) -> vec4f {
    return out.clip;
}

fn raster_test(in: Varyings, front_facing: bool) {
    material_mip_bias = view.mip_bias;
    material_jitter = view.jitter;
    let surface = material_surface(in, front_facing, view_to_eye(in.relative));
    material_discarded |= FADING && surface.alpha < SOLID_ALPHA && view.debug == 0u;
}
