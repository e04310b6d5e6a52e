fn FX_decal_surface(listener: u32, point: DecalPoint, view: DecalView, before: DecalSurface) -> DecalSurface {
    let at = decal_listener(listener);
    let in = decal_fragment_at(decal_settings(at), point, view);
    FX_decal_load(at);
    return FX_surface(in, before);
}
