fn FX_decal_vertex(listener: u32, point: DecalPoint) -> DecalMove {
    return DecalMove(vec3f(), point.normal);
}
