var<private> FX_decal_textures: vec4u;

fn FX_decal_texture(index: u32, uv: vec2f) -> vec4f {
    return decal_repeated(FX_decal_textures[min(index, 3u)], uv, dpdx(uv), dpdy(uv));
}

fn FX_decal_texture_at(index: u32, uv: vec2f, footprint: f32) -> vec4f {
    return decal_repeated(FX_decal_textures[min(index, 3u)], uv, vec2f(footprint, 0.0), vec2f(0.0, footprint));
}
