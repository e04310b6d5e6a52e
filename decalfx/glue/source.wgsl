fn FX_decal_source(settings: u32, in: DecalSample) -> vec4f {
    FX_decal_load(settings);
    return FX_source(in);
}
