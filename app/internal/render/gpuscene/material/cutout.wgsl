// Seen from near, a mask is its first level's alpha. From afar a pixel covers solid and clear texels at once,
// and the smaller levels say what share is solid. A dither keeps that share of the pixels.

// Takes the place of the base colour map's alpha in the alpha test.
fn cutout_alpha(in: Varyings) -> f32 {
    let uv = map_uv(BASE_COLOR_MAP, in.uvs);
    let steps = mat2x2f(dpdxCoarse(uv), dpdyCoarse(uv));
    let size = vec2f(textureDimensions(base_color_map));
    let spans = vec2f(length(steps[0] * size), length(steps[1] * size));
    // Texels are from half a pixel to one wide, as a finer level is only noisier. Along the longer span, the jitter does the rest.
    let wanted = floor(log2(max(min(spans.x, spans.y), 0.5 * max(spans.x, spans.y))));
    // The levels know nothing of a vertex's alpha. The first is right for any, only noisier.
    let dithered = material.mask.has_coverage != 0u && wanted >= 1.0 && any(size > vec2f(1.0)) && (!HAS_COLORS || in.color.a > 0.99);
    let alpha = alpha_at(uv, min(u32(select(0.0, wanted, dithered)), textureNumLevels(base_color_map) - 1u));
    if dithered {
        return f32(alpha > dither(in.clip.xy, uv, steps));
    }
    return alpha;
}

// Interpolated here, as lavapipe's anisotropic sampler blurs over the pixel and beyond, even at a given level.
fn alpha_at(uv: vec2f, level: u32) -> f32 {
    let size = vec2f(max(textureDimensions(base_color_map) >> vec2u(level), vec2u(1u)));
    let place = uv * size - 0.5;
    let low = wrapped(floor(place), size);
    let high = wrapped(floor(place) + 1.0, size);
    let left = vec2f(textureLoad(base_color_map, low, level).a, textureLoad(base_color_map, vec2u(low.x, high.y), level).a);
    let right = vec2f(textureLoad(base_color_map, vec2u(high.x, low.y), level).a, textureLoad(base_color_map, high, level).a);
    let weight = select(fract(place), step(vec2f(0.5), fract(place)), material.mask.nearest != 0u && level == 0u);
    // Unlike mix, this leaves equal alphas exact, which a cutoff may equal too.
    let pair = left + (right - left) * weight.x;
    return pair.x + (pair.y - pair.x) * weight.y;
}

fn wrapped(texel: vec2f, size: vec2f) -> vec2u {
    let centre = texel + 0.5;
    let repeated = centre - size * floor(centre / size);
    let mirrored = abs(centre - 2.0 * size * round(0.5 * centre / size));
    let inside = select(select(centre, mirrored, material.mask.wrap == vec2u(WRAP_MIRROR)), repeated, material.mask.wrap == vec2u(WRAP_REPEAT));
    return vec2u(clamp(inside, vec2f(), size - 1.0));
}
