// What a compute pass over the G-buffer binds.
@group(1) @binding(0) var gbuffer_depth: texture_2d<f32>;
@group(1) @binding(1) var gbuffer_core: texture_2d<u32>;
@group(1) @binding(2) var gbuffer_extra: texture_2d<u32>;

fn gbuffer_depth_at(pixel: vec2i) -> f32 {
    return textureLoad(gbuffer_depth, pixel, 0).x;
}

fn gbuffer_surface(pixel: vec2u) -> Surface {
    let core = textureLoad(gbuffer_core, pixel, 0).xy;
    var surface = gbuffer_unpack_core(core);
    if (core.x & HAS_EXTRA) != 0u {
        gbuffer_unpack_extra(&surface, textureLoad(gbuffer_extra, pixel, 0).xy);
    }
    return surface;
}
