// Seen from near, a mask is its first level's alpha. From afar a pixel covers solid and clear texels at once,
// and the smaller levels say what share is solid. A dither keeps that share of the pixels.

// Takes the place of the base colour map's alpha in the alpha test.
fn cutout_alpha(in: Varyings) -> f32 {
    let uv = map_uv(BASE_COLOR_MAP, in.uvs);
    let steps = coarse_uv_steps(BASE_COLOR_MAP, in.uvs);
    let size = vec2f(textureDimensions(base_color_map));
    let spans = vec2f(length(steps[0] * size), length(steps[1] * size));
    // Texels are from half a pixel to one wide, as a finer level is only noisier. Along the longer span, the jitter does the rest.
    let wanted = floor(log2(max(min(spans.x, spans.y), 0.5 * max(spans.x, spans.y))));
    // The levels know nothing of a vertex's alpha, or a tint's. The first is right for any, only noisier.
    let dithered = material.has_coverage != 0u && wanted >= 1.0 && any(size > vec2f(1.0)) && in.tint.a > 0.99 && (!HAS_COLORS || in.color.a > 0.99);
    let alpha = textureSampleLevel(base_color_map, base_color_sampler, uv, select(0.0, wanted, dithered)).a;
    if dithered {
        return f32(alpha > dither(in.clip.xy, uv, steps));
    }
    return alpha;
}
