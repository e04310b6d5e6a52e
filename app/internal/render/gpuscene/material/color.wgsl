fn material_color(in: Varyings) -> vec4f {
    var color = material_factors().base_color * in.tint;
    if HAS_COLORS {
        color *= in.color;
    }
    if HAS_BASE_COLOR_MAP {
        var texel = map_sample(base_color_map, base_color_sampler, BASE_COLOR_MAP, in.uvs);
        if MASKED {
            texel.a = cutout_alpha(in);
        }
        color *= texel;
    }
    return color;
}
