fn FX_decal_surface(listener: u32, point: DecalPoint, view: DecalView, before: DecalSurface) -> DecalSurface {
    return before;
}
