fn FX_decal_post(listener: u32, in: DecalPixel) -> vec3f {
    return in.color;
}
