var<private> FX_decal_own_image: u32;

fn FX_image(uv: vec2f, footprint: f32) -> vec4f {
    return decal_image(FX_decal_own_image, uv, vec2f(footprint, 0.0), vec2f(0.0, footprint));
}

fn FX_decal_load(settings: u32) {
    FX_decal_own_image = decal_settings(settings).image;
    // LOADS
}
