fn FX_decal_post(listener: u32, in: DecalPixel) -> vec3f {
    FX_decal_load(decal_listener(listener));
    return FX_post(in);
}
