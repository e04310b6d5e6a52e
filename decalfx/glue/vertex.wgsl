fn FX_decal_vertex(listener: u32, point: DecalPoint) -> DecalMove {
    let at = decal_listener(listener);
    let settings = decal_settings(at);
    let here = decal_vertex_at(settings, point, vec3f());
    if here.decal.mask == 0.0 {
        return DecalMove(vec3f(), point.normal);
    }
    FX_decal_load(at);
    let offset = decal_limit(FX_vertex(here), settings.max_move);
    if all(point.normal == vec3f()) {
        return DecalMove(offset, point.normal);
    }
    // The new normal is that of a small triangle, moved in the same way.
    var edges = decal_tangents(point.normal, DECAL_NORMAL_STEP * here.radius);
    let own = decal_own_mesh.position;
    for (var i = 0; i < 2; i++) {
        decal_own_mesh.position = own + decal_mesh_step(edges[i]);
        let near = decal_vertex_at(settings, point, edges[i]);
        if near.decal.mask > 0.0 {
            edges[i] += decal_limit(FX_vertex(near), settings.max_move) - offset;
        }
    }
    decal_own_mesh.position = own;
    return DecalMove(offset, decal_unit(cross(edges[0], edges[1]), point.normal));
}
