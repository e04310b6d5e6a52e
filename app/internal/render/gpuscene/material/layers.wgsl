// What a material has beyond its Surface.

// `scale` is the instance's.
fn material_glass(in: Varyings, scale: f32) -> Glass {
    return Glass(
        material.absorption, material.transmission * optional_sample(transmission_map, transmission_sampler, TRANSMISSION_MAP, in.uvs).r,
        material.thickness * scale * optional_sample(thickness_map, thickness_sampler, THICKNESS_MAP, in.uvs).g, material.ior, material.dispersion,
    );
}

// For a fragment stage. It needs the layers' bind group in place of the material's own.
fn material_layering(in: Varyings, front_facing: bool) -> Layering {
    let side = material_side(front_facing);
    let normal = mesh_normal(in, side);
    var l: Layering;
    l.coat = material.coat * optional_sample(coat_map, coat_sampler, COAT_MAP, in.uvs).r;
    l.coat_normal = normal;
    if has_map(COAT_NORMAL_MAP) {
        let texel = map_sample(coat_normal_map, coat_normal_sampler, COAT_NORMAL_MAP, in.uvs);
        l.coat_normal = mapped_normal(normal, mesh_tangents(in, normal, COAT_NORMAL_MAP), texel, material.coat_normal_scale);
    }
    l.coat_normal *= side;
    l.coat_roughness = material.coat_roughness * optional_sample(coat_roughness_map, coat_roughness_sampler, COAT_ROUGHNESS_MAP, in.uvs).g;
    if SMOOTH {
        l.coat_roughness = widen_by_curvature(l.coat_roughness, mat2x3f(dpdx(l.coat_normal), dpdy(l.coat_normal)));
    }
    l.sheen = material.sheen * optional_sample(sheen_map, sheen_sampler, SHEEN_MAP, in.uvs).rgb;
    l.sheen_roughness = material.sheen_roughness * optional_sample(sheen_roughness_map, sheen_roughness_sampler, SHEEN_ROUGHNESS_MAP, in.uvs).a;
    l.translucency = material.translucency * optional_sample(translucency_map, translucency_sampler, TRANSLUCENCY_MAP, in.uvs).a;
    l.translucency_color = material.translucency_color * optional_sample(translucency_color_map, translucency_color_sampler, TRANSLUCENCY_COLOR_MAP, in.uvs).rgb;

    let texel = optional_sample(anisotropy_map, anisotropy_sampler, ANISOTROPY_MAP, in.uvs);
    let mapped = select(vec2f(1.0, 0.0), texel.rg * 2.0 - 1.0, has_map(ANISOTROPY_MAP));
    let turn = material.anisotropy_turn;
    let tangent = mesh_tangents(in, normal, ANISOTROPY_MAP) * (turn * mapped.x + vec2f(-turn.y, turn.x) * mapped.y);
    let directed = dot(tangent, tangent) > 1e-8;
    l.tangent = select(vec3f(1.0, 0.0, 0.0), normalize(tangent), directed);
    l.anisotropy = select(0.0, material.anisotropy * texel.b, directed);
    return l;
}
