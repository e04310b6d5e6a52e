fn FX_decal_surface(listener: u32, point: DecalPoint, view: DecalView, before: DecalSurface) -> DecalSurface {
    let at = decal_listener(listener);
    let in = decal_fragment(decal_in_volume(decal_settings(at), point), point, view);
    FX_decal_load(at);
    return FX_surface(in, before);
}
