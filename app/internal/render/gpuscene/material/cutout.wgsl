// Seen from near, a mask is its first level's alpha. From afar a pixel covers solid and clear texels at once,
// and the smaller levels say what share is solid. A dither keeps that share of the pixels.

// Takes the place of the base colour map's alpha in the alpha test.
fn cutout_alpha(in: Varyings) -> f32 {
    let uv = map_uv(BASE_COLOR_MAP, in.uvs);
    let steps = mat2x2f(dpdxCoarse(uv), dpdyCoarse(uv));
    let size = vec2f(textureDimensions(base_color_map));
    let spans = vec2f(length(steps[0] * size), length(steps[1] * size));
    // This read is not anisotropic. Along the longer span, the jitter does the rest.
    let level = log2(max(min(spans.x, spans.y), 0.5 * max(spans.x, spans.y))) + min(material_mip_bias, -0.5);
    let shrunk = uv * map_shrink(steps[0], steps[1]);
    // The levels know nothing of a vertex's alpha. The first is right for any, only noisier.
    let dithered = material.mask.has_coverage != 0u && level >= 1.0 && (!HAS_COLORS || in.color.a > 0.99);
    if dithered {
        return f32(textureSampleLevel(base_color_map, base_color_sampler, shrunk, level).a > dither(in.clip.xy, uv, steps));
    }
    return first_level_alpha(uv * size - 0.5, size);
}

// Interpolated here, as lavapipe's anisotropic sampler averages over the pixel even at a given level.
fn first_level_alpha(place: vec2f, size: vec2f) -> f32 {
    let low = wrapped(floor(place), size);
    let high = wrapped(floor(place) + 1.0, size);
    let left = vec2f(textureLoad(base_color_map, low, 0).a, textureLoad(base_color_map, vec2u(low.x, high.y), 0).a);
    let right = vec2f(textureLoad(base_color_map, vec2u(high.x, low.y), 0).a, textureLoad(base_color_map, high, 0).a);
    let weight = select(fract(place), step(vec2f(0.5), fract(place)), material.mask.nearest != 0u);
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
