fn FX_decal_source(settings: u32, in: DecalSample) -> vec4f {
    return vec4f(1.0);
}
